// Shorthands for Foundry's data fields. Their bounds come from the protocol, so what a sheet accepts, the bridge does.

const { fields } = foundry.data;

/** @param {{min?: number, max?: number, initial?: number}} [bounds] */
export const whole = (bounds) =>
  new fields.NumberField({ required: true, nullable: false, integer: true, initial: 0, ...bounds });

/** @param {{min: number, max: number}} bounds */
export const wholeOrNone = (bounds) =>
  new fields.NumberField({ required: true, nullable: true, integer: true, initial: null, ...bounds });

/** @param {{min: number, max: number, initial: number}} bounds */
export const decimal = (bounds) => new fields.NumberField({ required: true, nullable: false, ...bounds });

export const text = (initial = "") => new fields.StringField({ required: true, initial });

/** @param {{choices?: string[]}} [options] */
export const textOrNone = (options) =>
  new fields.StringField({ required: true, nullable: true, blank: false, initial: null, ...options });

/** @param {{choices: string[], initial?: string}} options */
export const oneOf = (options) =>
  new fields.StringField({ required: true, blank: false, initial: options.choices[0], ...options });

/** @param {boolean} [initial] */
export const flag = (initial = false) => new fields.BooleanField({ initial });

/** @param {foundry.data.fields.DataSchema} schema */
export const record = (schema) => new fields.SchemaField(schema);

/**
 * @param {string[]} keys
 * @param {() => foundry.data.fields.DataField.Any} field
 */
export const each = (keys, field) => record(Object.fromEntries(keys.map((key) => [key, field()])));

/** @param {foundry.data.fields.DataField.Any} element */
export function keyedBy(element) {
  const validateKey = (/** @type {string} */ key) => /^[A-Za-z0-9][\w-]{0,79}$/.test(key);
  return new fields.TypedObjectField(/** @type {any} */ (element), /** @type {{}} */ ({ validateKey }));
}

/** @param {foundry.data.fields.DataSchema} schema */
export const keyed = (schema) => keyedBy(record(schema));

export const opaque = () => new fields.ObjectField();

export const opaqueList = () => new fields.ArrayField(new fields.ObjectField());

export const textList = () => new fields.ArrayField(text());

export const textListOrNone = () => new fields.ArrayField(text(), { nullable: true, initial: null });

/** @param {Record<string, {min: number, max: number}>} numbers */
export const wholes = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([name, bounds]) => [name, whole(bounds)]));
