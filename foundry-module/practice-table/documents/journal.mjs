// Models the JournalEntry document and its pages. Only pages of text exist, and they share their entry's owners.

import { HTMLField, ObjectField, SchemaField, StringField } from "../data/fields.mjs";
import { Document, idField, statsField } from "./document.mjs";

const nameField = () => new StringField({ required: true, blank: false });

export class JournalEntry extends Document {
  static metadata = { name: "JournalEntry", embedded: { JournalEntryPage: "pages" }, hasTypeData: false };

  static defineSchema() {
    const ownership = new ObjectField({ initial: { default: 0 } });
    return { ...super.defineSchema(), name: nameField(), folder: idField(), ownership, _stats: statsField() };
  }

  get visible() {
    return this.testUserPermission(game.user, "OBSERVER");
  }
}

export class JournalEntryPage extends Document {
  static metadata = { name: "JournalEntryPage", embedded: {}, hasTypeData: false };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: nameField(),
      type: new StringField({ required: true, initial: "text", choices: ["text"] }),
      text: new SchemaField({ content: new HTMLField() }),
    };
  }

  get sheet() {
    return this.parent.sheet;
  }
}
