/** Models Foundry's `Roll`, for formulas made of dice, numbers, plus and minus. */

import { h } from "../core/html.mjs";
import { getProperty } from "../core/objects.mjs";
import { NotModelled, strict } from "../core/strict.mjs";

export class Die {
  constructor({ number = 1, faces = 6, results = [], options = {} } = {}) {
    Object.assign(this, { number, faces, results, options, _evaluated: results.length > 0 });
  }

  get formula() {
    return `${this.number}d${this.faces}${this.options.flavor ? `[${this.options.flavor}]` : ""}`;
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total() {
    return this._evaluated ? this.values.reduce((sum, value) => sum + value, 0) : undefined;
  }

  toJSON() {
    const { number, faces, results, options } = this;
    return { class: "Die", number, faces, results, options, evaluated: this._evaluated };
  }
}

export class NumericTerm {
  constructor({ number }) {
    Object.assign(this, { number, total: number, formula: String(number) });
  }

  toJSON() {
    return { class: "NumericTerm", number: this.number };
  }
}

export class OperatorTerm {
  constructor({ operator }) {
    if (!["+", "-"].includes(operator)) throw new NotModelled(`the operator "${operator}"`);
    Object.assign(this, { operator, formula: operator });
  }

  toJSON() {
    return { class: "OperatorTerm", operator: this.operator };
  }
}

const TERMS = { Die, NumericTerm, OperatorTerm };

function parse(formula, data) {
  const text = formula.replace(/@([\w.]+)/g, (_match, path) => getProperty(data, path) ?? 0);
  return text
    .split(/([+-])/)
    .map((part) => part.trim())
    .filter(Boolean)
    .map((part) => {
      const dice = /^(\d{0,3})d(\d+)$/i.exec(part);
      if (dice) return new Die({ number: Number(dice[1] || 1), faces: Number(dice[2]) });
      if (Number.isFinite(Number(part))) return new NumericTerm({ number: Number(part) });
      if (["+", "-"].includes(part)) return new OperatorTerm({ operator: part });
      throw new NotModelled(`the dice formula "${formula}"`);
    });
}

export class Roll {
  _evaluated = false;

  constructor(formula = "", data = {}, options = {}) {
    Object.assign(this, { data, options, terms: parse(formula, data) });
  }

  static fromTerms(terms, options = {}) {
    if (!terms.every((term) => Object.values(TERMS).some((cls) => term instanceof cls))) {
      throw new Error("All provided terms must be RollTerm instances.");
    }
    if (terms.some((term, at) => at > 0 && !("operator" in term) && !("operator" in terms[at - 1]))) {
      throw new Error("Two terms of a roll need an operator between them.");
    }
    const roll = Object.assign(new this("", {}, options), { terms });
    const evaluated = roll.dice.filter((die) => die._evaluated).length;
    if (evaluated && evaluated < roll.dice.length) {
      throw new Error("The terms of a roll must be all evaluated, or none evaluated.");
    }
    roll._evaluated = evaluated > 0;
    return roll;
  }

  static fromData(data) {
    if (data.class !== "Roll") throw new Error("The data does not describe a Roll.");
    const terms = data.terms.map((term) => new TERMS[term.class](term));
    return Object.assign(this.fromTerms(terms, data.options), { _evaluated: data.evaluated });
  }

  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get formula() {
    return this.terms.map((term) => term.formula).join(" ");
  }

  get total() {
    if (!this._evaluated) return undefined;
    let [sum, sign] = [0, 1];
    for (const term of this.terms) {
      if (!(term instanceof OperatorTerm)) [sum, sign] = [sum + sign * term.total, 1];
      else if (term.operator === "-") sign = -sign;
    }
    return sum;
  }

  async evaluate() {
    if (this._evaluated) throw new Error("The roll has already been evaluated and is now immutable.");
    for (const die of this.dice) {
      const cast = () => ({ result: 1 + Math.floor(Math.random() * die.faces), active: true });
      Object.assign(die, { results: Array.from({ length: die.number }, cast), _evaluated: true });
    }
    this._evaluated = true;
    return this;
  }

  async render({ isPrivate = false } = {}) {
    const formula = h("div.dice-formula", {}, isPrivate ? "???" : this.formula);
    return h("div.dice-roll", {}, formula, h("h4.dice-total", {}, isPrivate ? "?" : String(this.total)))
      .outerHTML;
  }

  toJSON() {
    const { options, formula, total } = this;
    const terms = this.terms.map((term) => term.toJSON());
    return { class: "Roll", options, formula, terms, total, evaluated: this._evaluated };
  }
}

strict("Roll", Roll);
strict("Roll.prototype", Roll.prototype);
