// Models `FormDataExtended`, with which Foundry reads a form.

function valueOf(field, form) {
  if (field.type === "radio")
    return [...form.elements].find((e) => e.name === field.name && e.checked)?.value ?? null;
  if (field.type === "checkbox")
    return field.hasAttribute("value") ? (field.checked ? field.value : null) : field.checked;
  if (field.type === "select-multiple") return [...field.selectedOptions].map(({ value }) => value);
  return field.value;
}

function cast(field, value) {
  const type = field.dataset.dtype ?? (["number", "range"].includes(field.type) ? "Number" : null);
  if (type === "Number") return value === "" || value === null ? null : Number(value);
  if (type === "Boolean") return typeof value === "string" ? !["", "false"].includes(value) : Boolean(value);
  if (type === "JSON") return JSON.parse(value);
  return typeof value === "string" ? value.trim() : value;
}

/** A form's values and editable pictures, typed, in a flat `object`. Fields that share a name give an array. */
export class FormDataExtended extends FormData {
  object = {};

  constructor(form) {
    super();
    const fields = [...form.elements].filter(
      (each) => each.name && !each.matches("button, fieldset, :disabled"),
    );
    for (const name of new Set(fields.map((field) => field.name))) {
      const group = fields.filter((field) => field.name === name);
      const values = group.map((field) => cast(field, valueOf(field, form)));
      this.object[name] = group.length === 1 || group[0].type === "radio" ? values[0] : values;
      this.set(name, this.object[name]);
    }
    for (const picture of form.querySelectorAll("img[data-edit]")) {
      this.set(picture.dataset.edit, (this.object[picture.dataset.edit] = picture.getAttribute("src")));
    }
  }
}
