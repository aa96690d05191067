// The user's targets, sorted into Eclipse Phase's characters and the rest.

import { targetedCharacters, targetedOthers } from "../../ui/targets.mjs";
import { isCharacter } from "./models/character.mjs";

/** @param {Actor.Implementation[]} acting */
export const targetsAgainst = (acting) => targetedCharacters(isCharacter, acting);

export const sheetlessTargets = () => targetedOthers(isCharacter);
