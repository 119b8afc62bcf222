import { describeLeftOff, type LeftOff, sortNewFiles } from "@devflow/workspace";
import { lastLeftOff } from "../state/history.js";
import type { Stage } from "./stage.js";

/** These may well be work, so a role hears of them before its handoff is accepted. */
const DOUBTFUL: LeftOff["reason"][] = ["ignored by git", "written by the checks", "secret", "dump"];
const NAMED = 12;

/** Names to a role each file that stays off the branch, once. */
export class LeftOffNotes {
  readonly #told: Set<string>;
  #hasRunCommand = false;

  constructor(private readonly stage: Stage) {
    this.#told = new Set(lastLeftOff(stage.state).map(({ path }) => path));
  }

  commandRan(): void {
    this.#hasRunCommand = true;
  }

  /** Goes with the results of a round's commands, so it costs no round of its own. */
  async afterRound(): Promise<string | undefined> {
    if (!this.#hasRunCommand) return undefined;
    this.#hasRunCommand = false;
    return this.#tell((await sortNewFiles(this.stage.dir, await this.stage.checker.work())).leftOff);
  }

  /** A reason to refuse one handoff, if the role has not heard of something that may be work. */
  beforeHandoff(leftOff: LeftOff[]): string[] {
    const isDue = leftOff.some(({ path, reason }) => DOUBTFUL.includes(reason) && !this.#told.has(path));
    const news = isDue && this.#tell(leftOff);
    return news ? [`${news} If that is as it should be, hand off again.`] : [];
  }

  #tell(leftOff: LeftOff[]): string | undefined {
    const news = leftOff.filter(({ path }) => !this.#told.has(path));
    // In the user's own folder they all stay.
    if (news.length === 0 || this.stage.state.input.inPlace) return undefined;
    for (const { path } of news) this.#told.add(path);
    const names = news.slice(0, NAMED).map(describeLeftOff).join(", ");
    const more = news.length > NAMED ? ` and ${news.length - NAMED} more` : "";
    return `These stay off the branch, and checks run without them: ${names}${more}. To keep one, make .gitignore allow it, as with !PATH.`;
  }
}
