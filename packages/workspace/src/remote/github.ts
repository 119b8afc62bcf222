// Issues and pull requests, through the user's own `gh` and its login.
import { DevflowError } from "@devflow/core/errors";
import { join } from "shlex";
import * as z from "zod";
import { asUser } from "../git/users-git.js";
import type { Remotes } from "./remotes.js";

/** With any of these set, `gh` would colour its JSON or wait for an answer. */
const PLAIN = { GH_PROMPT_DISABLED: "1", GH_FORCE_TTY: "", CLICOLOR_FORCE: "0", NO_COLOR: "1" };

export const gh = (root: string, args: string[]): Promise<string> => asUser(root, "gh", args, { env: PLAIN });

/** For the user to paste into a shell. */
export const ghCommand = (args: string[]): string => join(["gh", ...args]);

async function ghJson<Value>(root: string, args: string[], schema: z.ZodType<Value>): Promise<Value> {
  const text = await gh(root, args);
  try {
    return schema.parse(JSON.parse(text));
  } catch (cause) {
    throw new DevflowError("gh-failed", `gh ${args[0]} ${args[1]} gave an unexpected answer: ${text.slice(0, 200)}`, {
      cause,
    });
  }
}

const user = z.object({ login: z.string(), __typename: z.string().optional() }).nullish();

export interface Comment {
  /** `__typename` is `Bot` for an app. */
  author?: { login: string; __typename?: string } | null;
  authorAssociation?: string;
  viewerDidAuthor?: boolean;
  lastEditedAt?: string | null;
  body: string;
  isMinimized?: boolean;
  /** `PENDING` for a review that has not been submitted. */
  state?: string;
}

const comment: z.ZodType<Comment> = z.object({
  author: user,
  authorAssociation: z.string().optional(),
  viewerDidAuthor: z.boolean().optional(),
  lastEditedAt: z.string().nullish(),
  body: z.string(),
  isMinimized: z.boolean().optional(),
  state: z.string().optional(),
});

export interface Issue extends Pick<Comment, "author" | "body"> {
  title: string;
  url: string;
  state?: string;
  comments: Comment[];
}

const issue: z.ZodType<Issue> = z.object({
  title: z.string(),
  url: z.string(),
  state: z.string().optional(),
  author: user,
  body: z.string(),
  comments: z.array(comment).default([]),
});

export function readIssue(root: string, numberOrUrl: string): Promise<Issue> {
  return ghJson(root, ["issue", "view", numberOrUrl, "--json", "title,url,state,author,body,comments"], issue);
}

export interface PullRequest {
  url: string;
  state: string;
  body: string;
  baseRefName?: string;
  headRefOid?: string;
}

const requests = z.array(
  z.object({
    url: z.string(),
    state: z.string().default("OPEN"),
    body: z.string().default(""),
    baseRefName: z.string().optional(),
    headRefOid: z.string().optional(),
    headRepositoryOwner: user,
    isCrossRepository: z.boolean().optional(),
  }),
);

const inRepository = ({ repository }: Remotes): string[] => (repository ? ["--repo", repository] : []);

/** The branch's open pull request, or else its latest. Someone else's fork may have a branch of the same name. */
export async function findPullRequest(
  root: string,
  remotes: Remotes,
  branch: string,
): Promise<PullRequest | undefined> {
  const fields = Object.keys(requests.element.shape).join(",");
  const args = ["pr", "list", ...inRepository(remotes), "--head", branch, "--state", "all", "--json", fields];
  const ours = (await ghJson(root, args, requests)).filter(({ isCrossRepository, headRepositoryOwner }) =>
    remotes.forkOwner
      ? headRepositoryOwner?.login.toLowerCase() === remotes.forkOwner.toLowerCase()
      : !isCrossRepository,
  );
  return ours.find(({ state }) => state === "OPEN") ?? ours[0];
}

interface NewRequest {
  branch: string;
  base: string;
  title: string;
  bodyFile: string;
  draft: boolean;
}

/** The arguments with which `gh` opens a pull request and prints its address. */
export function createArguments(remotes: Remotes, { branch, base, title, bodyFile, draft }: NewRequest): string[] {
  const head = remotes.forkOwner ? `${remotes.forkOwner}:${branch}` : branch;
  const texts = ["--title", title, "--body-file", bodyFile];
  return [
    "pr",
    "create",
    ...inRepository(remotes),
    "--base",
    base,
    "--head",
    head,
    ...texts,
    ...(draft ? ["--draft"] : []),
  ];
}

export interface ReviewThread {
  path: string;
  /** Null if the line has changed since, or the thread is about the whole file. */
  line: number | null;
  /** The diff down to the line that was commented on. */
  diffHunk: string;
  comments: Comment[];
}

const THREADS = `query($url: URI!, $endCursor: String) {
  resource(url: $url) { ... on PullRequest {
    reviewThreads(first: 100, after: $endCursor) {
      pageInfo { hasNextPage endCursor }
      nodes { isResolved path line comments(first: 100) { nodes {
        author { __typename login } authorAssociation viewerDidAuthor lastEditedAt body isMinimized state diffHunk
      } } }
    }
  } }
}`;

const threadPage = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(
    z.object({
      isResolved: z.boolean(),
      path: z.string(),
      line: z.number().nullable(),
      comments: z.object({ nodes: z.array(comment.and(z.object({ diffHunk: z.string() }))) }),
    }),
  ),
});
const threadAnswer = z.object({ data: z.object({ resource: z.object({ reviewThreads: threadPage }) }) });

export async function unresolvedThreads(root: string, url: string, after?: string): Promise<ReviewThread[]> {
  const fields = [`query=${THREADS}`, `url=${url}`, ...(after ? [`endCursor=${after}`] : [])];
  const args = ["api", "graphql", "--hostname", new URL(url).hostname, ...fields.flatMap((field) => ["-f", field])];
  const { nodes, pageInfo } = (await ghJson(root, args, threadAnswer)).data.resource.reviewThreads;
  const open = nodes.flatMap(({ isResolved, path, line, comments }) =>
    isResolved ? [] : { path, line, diffHunk: comments.nodes[0]?.diffHunk ?? "", comments: comments.nodes },
  );
  const { hasNextPage, endCursor } = pageInfo;
  return hasNextPage && endCursor ? [...open, ...(await unresolvedThreads(root, url, endCursor))] : open;
}
