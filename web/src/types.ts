// The binding's types, which are generated from Rust, and a few names for parts of them.

import type * as Binding from "../generated/binding.js";

export type * from "../generated/binding.js";

/** A whole number of any size, in decimal. */
export type Count = string;
export type Peg = string;
export type Guess = Extract<Binding.Clue, { kind: "guess" }>;
export type Fact = Exclude<Binding.Clue, Guess>;

export type Kind = Binding.Request["kind"];
export type AnswerTo<K extends Kind> = Extract<Binding.Answer, Record<K, unknown>>[K];

/** A worker gets the compiled library first, then one request at a time. */
export type ToWorker =
  { module: WebAssembly.Module } | { position: Binding.Position; request: Binding.Request };
export type FromWorker = { answer: Binding.Answer } | { failure: string };
