// A game against a hidden code: how each guess compares with the best, and how it ended.

import { make, type Child } from "../../dom";
import type { Ending, Game, Preview, Review } from "../../types";
import { brief, percent, plural } from "../../wording";
import { row } from "../pegs";

/** Until the game is over the better guess is not shown, since it may be the secret. */
export function comparison(game: Game, review: Review, isOver: boolean): Child[] {
  if (review.is_as_good) return [make("span", { class: "praise" }, "✓ As good as the best guess")];
  const text = shortfall(review);
  return isOver ? [`${text}:`, row(game, review.best_guess)] : [`${text}.`];
}

function shortfall({ played, best, chances }: Review): string {
  if (chances) {
    const [own, most] = chances.map((chance) =>
      chance % 1 === 0 ? 100 * chance : percent(chance),
    );
    return `As the last try, its chance to win was ${own ?? 0}%. The best had ${most ?? 0}%`;
  }
  const [own, least] = [decimal(tenthsLeft(played)), decimal(tenthsLeft(best))];
  return `On average it leaves ${own} to find. The best leaves ${least}`;
}

/** The mean number of codes that a guess leaves, in tenths. A hit leaves none to find. */
function tenthsLeft({ count, outcomes, can_win }: Preview): bigint {
  const squares = outcomes.reduce((sum, outcome) => sum + BigInt(outcome.count) ** 2n, 0n);
  return (10n * (squares - BigInt(can_win)) + BigInt(count) / 2n) / BigInt(count);
}

function decimal(tenths: bigint): string {
  return tenths < 1000n ? String(Number(tenths) / 10) : brief(String((tenths + 5n) / 10n));
}

/** The result, with its points if the game has them. */
export function result(ending: Ending): string {
  const points = "maker" in ending ? ending : undefined;
  if (ending.outcome === "hit") {
    if (!points) return "You found the code.";
    return `You score ${plural(Number(points.breaker), "point")}, one for each try left.`;
  }
  if (!points) return "The code stayed hidden.";
  const won = `${brief(points.maker)} ${points.maker === "1" ? "point" : "points"}`;
  return `The maker scores ${won}, one for each code that still fits.`;
}
