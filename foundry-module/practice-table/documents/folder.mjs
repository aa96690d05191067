// Models the Folder document, for the world's own folders. They are not nested.

import { StringField } from "../data/fields.mjs";
import { Document } from "./document.mjs";
import { collectionOf } from "./registry.mjs";

export class Folder extends Document {
  static metadata = { name: "Folder", embedded: {}, hasTypeData: false };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: new StringField({ required: true, blank: false }),
      type: new StringField({ required: true, choices: ["Actor", "Item", "JournalEntry"] }),
    };
  }

  get contents() {
    return collectionOf(this.type, null).filter(({ _source }) => _source.folder === this.id);
  }
}
