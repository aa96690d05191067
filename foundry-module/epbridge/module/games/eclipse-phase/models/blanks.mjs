import { ACTOR_SHAPES } from "../generated/shapes.mjs";
import { CHARACTER } from "../ids.mjs";

/** What an entry of each of a character's collections holds before anything is typed in it. */
export const BLANKS = ACTOR_SHAPES[CHARACTER].blanks;
