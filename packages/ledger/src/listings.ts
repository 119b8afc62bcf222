import { calcPrice, findProvider, type ModelPrice } from "@pydantic/genai-prices";

/** What is on record about one model. */
export interface Listing {
  provider: string;
  id: string;
  prices: ModelPrice;
  window: number | undefined;
}

function claude(input: number, cacheRead: number, output: number): Omit<Listing, "id"> {
  const writes = { cache_write_mtok: input * 1.25, cache_write_1h_mtok: input * 2 };
  const prices = { input_mtok: input, cache_read_mtok: cacheRead, ...writes, output_mtok: output };
  return { provider: "anthropic", prices, window: 1_000_000 };
}

function gpt(input: number, cacheRead: number, output: number): Omit<Listing, "id"> {
  const tiered = (base: number, times: number): ModelPrice[string] => ({
    base,
    tiers: [{ start: 272_000, price: base * times }],
  });
  const prices = {
    input_mtok: tiered(input, 2),
    cache_read_mtok: tiered(cacheRead, 2),
    cache_write_mtok: tiered(input * 1.25, 2),
    output_mtok: tiered(output, 1.5),
  };
  return { provider: "openai", prices, window: 922_000 };
}

/** List prices on 2027-01-04 of models that genai-prices lacks. Delete a row when it has the model. */
const NEWER = new Map([
  ["claude-opus-5-6", claude(4, 0.2, 20)],
  ["claude-sonnet-5-6", claude(2, 0.1, 10)],
  ["gpt-6-2-sol", gpt(2, 0.1, 10)],
  ["gpt-6-2-astra", gpt(8, 0.4, 40)],
  ["gpt-6-3-astra", gpt(8, 0.4, 40)],
]);

/** Who makes the models whose names begin with a word. */
const MAKERS = new Map(
  Object.entries({
    claude: "anthropic",
    gpt: "openai",
    gemini: "google",
    deepseek: "deepseek",
    grok: "x-ai",
    kimi: "moonshotai",
    glm: "zai",
  }),
);

export const bareName = (model: string): string => model.slice(model.indexOf("/") + 1);

/** The maker's own name for a model, without what gateways, clouds and hosts put around it. */
const makersName = (model: string): string =>
  model.toLowerCase().replaceAll(/^(.*\/)?((\w+\.)?(anthropic|openai)\.)?|(-v\d+:\d+|@\d+|\[1m\])$/g, "");

const wordsOf = (name: string): string[] => name.split(/[-.]/).filter((word) => /^[a-z]+$/.test(word));

function listed(name: string, providerId: string | undefined): Listing | undefined {
  const found = calcPrice({}, name, providerId ? { providerId } : undefined);
  if (!found) return undefined;
  return {
    provider: found.provider.id,
    id: found.model.id,
    prices: found.model_price,
    window: found.model.context_window,
  };
}

/** A gateway or host that the list does not know is taken to charge what the model's maker does. */
export function findListing(model: string): Listing | undefined {
  const name = makersName(model);
  const id = name.replaceAll(".", "-").replace(/-\d{8}$/, "");
  const newer = NEWER.get(id);
  return (
    listed(bareName(model), model.slice(0, Math.max(0, model.indexOf("/")))) ??
    listed(name, MAKERS.get(wordsOf(name)[0] ?? "")) ??
    (newer && { ...newer, id }) ??
    (bareName(model).includes("/") ? listed(bareName(model), "openrouter") : undefined)
  );
}

/** The maker's models that differ from this one only in version, such as every Sonnet; failing that, all of its line. */
export function findRelatives(model: string): string[] {
  const words = wordsOf(makersName(model));
  const providerId = MAKERS.get(words[0] ?? "");
  const known = providerId ? (findProvider({ providerId })?.models.map(({ id }) => id) ?? []) : [];
  const line = [...known, ...NEWER.keys()].filter((id) => providerId && wordsOf(id)[0] === words[0]);
  const family = line.filter((id) => wordsOf(id).slice(0, 2).join() === words.slice(0, 2).join());
  return (family.length > 0 ? family : line).map((id) => `${providerId}/${id}`);
}
