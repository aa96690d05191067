// Draws a report's chart of chances.

import { t, tell } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";

/**
 * A table whose cells are filled in proportion to their chances.
 * @param {Wire.Chart} chart
 */
export const chartView = ({ title, columns, rows }) => html`<table class="ep-chart">
  <thead><tr><th scope="col">${tell(title)}</th>
    ${columns.map((column) => html`<th scope="col">${tell(column)}</th>`)}</tr></thead>
  <tbody>${rows.map(
    ({ label, percents, chosen }) => html`<tr aria-current="${String(Boolean(chosen))}">
      <th scope="row">${tell(label)}</th>
      ${percents.map((percent) => html`<td style="--ep-share: ${Number(percent)}%">${t("forecast.percent", { percent })}</td>`)}
    </tr>`,
  )}</tbody></table>`;
