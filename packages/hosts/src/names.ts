// The build writes these values out, so importing them loads nothing else.
import { executors, hosts } from "./built-in.js";

export const HOST_NAMES: string[] = hosts.map(({ name }) => name);
export const HOST_TITLES: string[] = hosts.map(({ title }) => title);
export const EXECUTOR_NAMES: string[] = executors.map(({ name }) => name);
