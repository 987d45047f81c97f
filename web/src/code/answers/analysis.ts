// Puts a game's questions to the solver, the most wanted first, and shows each answer as it comes.

import { button, find, make, note, warning } from "../../dom";
import type { Session } from "../../games/session";
import type { Solver } from "../../solver";
import type { Advice, Count, Edit, Fact, Game, Position, Preview, Row } from "../../types";
import { brief, capital, listed, noun, percentOf, plural } from "../../wording";
import * as bar from "../bar";
import type { ClueList } from "../clues";
import { isShort, question, row, supposition } from "../pegs";
import type { Timeline } from "../timeline";
import { booths, chanceOf, nextMove, type Uses } from "./advice";
import { showEstimates } from "./estimate";
import { DRAWN_CELLS, HeatMap } from "./heat-map";
import { Job } from "./job";
import * as panels from "./panels";
import { comparison, result } from "./play";
import { reasoning } from "./reasons";
import { cause, repairs } from "./repairs";
import type { TriesForm } from "./tries";
import { announceSecret, announceWin, showEnd } from "./verdicts";
import { Work, each } from "./work";

const SHOWN_CODES = 4;
/** Enough draws to meet all of a few codes: each is missed once in 10⁸ games or less. */
const DRAWS = 64;

export interface AnalysisActions extends Uses {
  repair(edits: Edit[]): void;
  /** Assumes a fact, or stops assuming it. With none, stops assuming any. */
  toggle(fact?: Fact): void;
  retry(): void;
}

/** The parts of the page that show answers, or hold what is asked. */
interface Parts {
  list: ClueList;
  timeline: Timeline;
  tries: TriesForm;
}

/** A game as it is shown. */
export interface Scene {
  session: Session;
  game: Game;
  shown: number;
  assumed: Fact[];
}

export class Analysis {
  readonly #solver: Solver;
  readonly #parts: Parts;
  readonly #actions: AnalysisActions;
  readonly #heatMap = new HeatMap((fact) => this.#actions.toggle(fact));
  readonly #work = new Work((status) => {
    bar.showStop(status);
    bar.offerRetry(() => this.#actions.retry());
    panels.hideOutdated();
  });
  #current: { job: Job; counted: Promise<Count> } | undefined;

  constructor(solver: Solver, parts: Parts, actions: AnalysisActions) {
    this.#solver = solver;
    this.#parts = parts;
    this.#actions = actions;
  }

  /** Ends the work on a game that is gone. */
  stop(status: string): void {
    this.#work.abandon();
    this.#current = undefined;
    bar.reset(status);
    panels.outdate();
    find("div", "code-view").classList.remove("over");
  }

  start(scene: Scene): void {
    const { session, game, shown, assumed } = scene;
    const source = { sheet: session.sheet, settings: session.settings };
    const position: Position = { source, clues: shown, assumed };
    this.stop("Counting…");
    if (isOver(scene)) showEnd("");
    this.#work.run(async (signal) => {
      const job = new Job(this.#solver, game, position, signal);
      const counted = this.#count(job);
      this.#current = { job, counted };
      await this.#follow(job, scene, await counted);
    });
  }

  /** Waits for the count, so that a game that is out of reach is not begun twice. */
  async preview(clues: number, guess: Row, signal: AbortSignal): Promise<Preview> {
    if (!this.#current) throw new Error("there is no game");
    const { job, counted } = this.#current;
    await counted;
    return job.asPlayed.until(signal).ask({ kind: "preview", guess }, clues);
  }

  /** Puts one more question about the position that is shown, as work that can be cancelled. */
  also(task: (job: Job) => Promise<void>): void {
    const job = this.#current?.job;
    if (job) this.#work.run((signal) => task(job.until(signal)));
  }

  async #count(job: Job): Promise<Count> {
    const estimating = new AbortController();
    const end = (): void => estimating.abort();
    job.signal.addEventListener("abort", end);
    const estimates = showEstimates(job.until(estimating.signal));
    try {
      return (await job.recall("count")).count;
    } catch (error) {
      // Where the count runs out of memory, the estimate is all that there will be.
      await estimates;
      throw error;
    } finally {
      end();
    }
  }

  /** Everything that waits for the count. */
  async #follow(job: Job, scene: Scene, count: Count): Promise<void> {
    job.signal.throwIfAborted();
    bar.showCount(job.game, count, scene.assumed.length > 0);
    if (scene.assumed.length > 0) {
      await this.#suppose(job, scene, count);
    } else if (count === "0") {
      panels.hideOutdated();
      await this.#repairs(job, scene.session.isPuzzle ?? job.game.is_puzzle);
      this.#offerReasons();
      await each(this.#steps(job), this.#conflict(job));
    } else if (job.game.is_match) {
      panels.hideOutdated();
      await each(this.#standing(job, scene, count), this.#steps(job), this.#reviews(job, scene));
    } else {
      await this.#advise(job, scene, count);
    }
  }

  async #advise(job: Job, scene: Scene, count: Count): Promise<void> {
    const isWon = announceWin(job);
    const isOpen = !isWon && count !== "1";
    panels.hideOutdated("odds", "codes", ...(isOpen ? (["suggestion", "booths"] as const) : []));
    if (scene.shown > 0) this.#offerReasons();
    const announce = async (): Promise<void> => {
      const [only] = await this.#codes(job, count);
      if (only && count === "1" && !isWon) announceSecret(job.game, only, "It is");
    };
    const answers = this.#odds(job, scene)
      .finally(announce)
      .finally(() => this.#steps(job));
    await each(answers, ...(isOpen ? [this.#suggest(job)] : []));
  }

  /** What follows from facts that are only assumed. Advice is for the game as it is, so it waits. */
  async #suppose(job: Job, scene: Scene, count: Count): Promise<void> {
    const clear = { name: "Clear", act: () => this.#actions.toggle() };
    const facts = `If ${listed(scene.assumed.map((fact) => supposition(job.game, fact)))}`;
    bar.showHeadline([make("p", {}, facts)], clear);
    panels.hideOutdated(...(count === "0" ? [] : (["odds", "codes"] as const)));
    if (count !== "0") await this.#odds(job, scene).finally(() => this.#codes(job, count));
    const whole = (await job.asPlayed.recall("count")).count;
    bar.showNews([make("p", {}, `${facts}: ${percentOf(count, whole)}% of ${brief(whole)}.`)]);
    await this.#steps(job.asPlayed);
  }

  /** Against a hidden code, advice waits until it is asked for. */
  async #standing(job: Job, scene: Scene, count: Count): Promise<void> {
    const { game, shown, session } = scene;
    if (isOver(scene) && shown === game.clues.length) {
      const ending = await job.ask({ kind: "ending" });
      const loss = session.hasGivenUp ? "Given up" : "Out of tries";
      if (!announceWin(job)) bar.showVerdict(loss, "lost");
      announceSecret(game, ending.secret ?? [], "It was");
      showEnd(result(ending));
      return;
    }
    const act = (): void => this.also((later) => this.#advise(later, scene, count));
    const text = `Guess ${shown + 1} of ${game.tries ?? 0}`;
    bar.showHeadline([make("p", {}, text)], { name: "Hint", act });
  }

  async #reviews(job: Job, scene: Scene): Promise<void> {
    for (const clue of this.#parts.list.drawn) {
      const review = await job.recall("review", clue);
      this.#parts.list.showReview(clue, comparison(job.game, review, isOver(scene)));
    }
  }

  async #steps(job: Job): Promise<void> {
    job.signal.throwIfAborted();
    for (const clues of [...this.#parts.list.drawn, 0]) {
      const { count } = await job.recall("count", clues);
      this.#parts.list.showCountAfter(clues, count);
      this.#parts.timeline.showCountAfter(clues, count);
    }
  }

  /** Reasons can take far longer than the answers that they lead to. */
  #offerReasons(): void {
    const explain = async (job: Job): Promise<void> => {
      panels.fill("reasons", reasoning(job.game, await job.ask({ kind: "reasons" })));
      find("h2", "reasons-title").focus({ preventScroll: true });
      find("section", "reasons").scrollIntoView({ block: "start" });
    };
    panels.fill("reasons", [button({}, () => this.also(explain), "Show the reasoning")]);
  }

  async #odds(job: Job, { session, game, shown, assumed }: Scene): Promise<void> {
    const isDrawn = game.places.length * game.pegs.length <= DRAWN_CELLS;
    const odds = isDrawn ? await job.ask({ kind: "odds" }) : undefined;
    const facts = listed(assumed.map((fact) => supposition(game, fact)));
    const moment = `after ${plural(shown, "clue")}${facts && `, if ${facts}`}`;
    this.#heatMap.show(odds && { game, odds, assumed, caption: { title: session.title, moment } });
  }

  /** The first few different codes among the draws of seed 0. */
  async #codes(job: Job, count: Count): Promise<Row[]> {
    const { game } = job;
    const draws = BigInt(count) > DRAWS ? SHOWN_CODES : DRAWS;
    const codes = await job.ask({ kind: "sample", draws, seed: 0 });
    const different = new Map(codes.map((code) => [code.join("\n"), code]));
    const shown = [...different.values()].slice(0, SHOWN_CODES);
    const items = shown.map((code) => make("li", {}, row(game, code)));
    const about = String(shown.length) === count ? "There is no other." : "Drawn at random.";
    find("h2", "codes-title").textContent = `${capital(noun(game))}s that fit`;
    panels.fill("codes", [make("ul", {}, ...items), note(about)]);
    return shown;
  }

  async #suggest(job: Job): Promise<void> {
    const { game, position } = job;
    const advice = await job.ask({ kind: "advice", with_booths: this.#parts.tries.withBooths });
    if (!advice) return;
    const uses = position.clues === game.clues.length ? this.#actions : undefined;
    const [{ asks_first }, { questions = [] }] = [advice, advice.suggestion];
    find("h2", "suggestion-title").textContent = asks_first ? "Ask first" : "Try next";
    panels.fill("suggestion", nextMove(game, advice, uses));
    find("h2", "booths-title").textContent = `Best ${game.has_couples ? "booths" : "questions"}`;
    const mayAsk = !asks_first && !game.is_match && questions.length > 0;
    if (mayAsk) panels.fill("booths", booths(game, questions, uses));
    panels.hideOutdated("odds", "codes");
    announceAdvice(game, advice, uses);
  }

  async #repairs(job: Job, isPuzzle: boolean): Promise<void> {
    const mend = { name: "Mend", pane: "advice" } as const;
    bar.showHeadline([warning("The clues cannot all be true.")], mend);
    find("input", "is-puzzle").checked = isPuzzle;
    const found = await job.ask({ kind: "repairs", is_puzzle: isPuzzle });
    panels.fill(
      "repairs",
      repairs(job.game, found, (edits) => this.#actions.repair(edits)),
    );
  }

  /** On a big game this can be out of reach when the repairs are not. */
  async #conflict(job: Job): Promise<void> {
    const conflict = await job.ask({ kind: "conflict" });
    this.#parts.list.markConflict(conflict);
    bar.showNews([warning(cause(conflict))]);
  }
}

export function isOver({ game, session }: Pick<Scene, "game" | "session">): boolean {
  return game.is_over || (game.is_match && session.hasGivenUp === true);
}

/** The bar has room for a short guess or a question. A longer guess is a tap away. */
function announceAdvice(game: Game, { guess, suggestion, asks_first }: Advice, uses?: Uses): void {
  const asked = suggestion.question;
  const more = { name: "Advice", pane: "advice" } as const;
  if (isShort(game) && !asks_first) {
    const use = uses && { name: "Use", act: () => uses.guess(guess) };
    bar.showHeadline([make("p", {}, "Try"), row(game, guess)], use);
  } else if (asked && game.has_couples) {
    const booth = question(game, asked.place, asked.peg);
    bar.showHeadline([make("p", {}, ...booth, ` ${chanceOf(asked)}`)], more);
  } else {
    bar.showHeadline([make("p", {}, "A next guess is ready.")], more);
  }
}
