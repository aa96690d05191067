import { BLANK_BODY, BLANK_GEAR } from "../../../generated/protocol.mjs";

/** What an entry of each of an actor's collections holds before anything is typed in it. */
export const BLANKS = {
  skills: { points: 0, field: "", aptitude: null, specialization: "", native: false, override: null },
  bodies: BLANK_BODY,
  gear: BLANK_GEAR,
};
