// What every type of item takes and gives when it is mounted (items/item.js).
import type { Saved } from "./core/saved_state.js";
import type { Result } from "./storage/logic/events.js";

export type Mode = "page" | "review" | "slides" | "exam" | "key";

/** `State` is the type's own record of what was typed, ticked or answered. */
export interface ItemOptions<State = unknown> {
  mode: Mode;
  /** Fixes the order of options. */
  seed?: string;
  /** The answer that the log has for the item's page. */
  saved?: State;
  /** Where unfinished work is kept. */
  draft: Saved<State>;
  /** On a paper, the marks that students give their own answers after handing it in. */
  selfMarks?: Saved<Record<string, unknown>>;
  onAnswer(result: Result): void;
  /** Mounts an item that is a part of this one. */
  mount(element: HTMLElement, options: Partial<ItemOptions>): Controller;
}

export interface Controller<State = unknown> {
  /** What it earned, if it has been answered. */
  result(): Result | undefined;
  /** Gives up, or shows the answer. */
  reveal(): void;
  /** Marks it as it stands, as when a paper is handed in. */
  finish(): Result;
  /** Shows another answer, or none. */
  reset(state?: State): void;
  showKey?(shown: boolean): void;
  /** Whether anything is entered, whether all of it can be read, and whether it is for these numbers. */
  entered?(): "nothing" | "something" | "unreadable" | "outdated";
}
