// Amounts on the solver's pages: chips, or money where the spot comes from an imported cash game.
import { Money } from "../table/amounts.js";

/** In a currency, a chip is a cent. `fine` adds a tenth of one, for stakes at which that matters. */
export function amount(chips, currency, { digits = 1, fine = false } = {}) {
  const money = currency && new Money(currency);
  const style = money ? { ...money.figure.resolvedOptions(), maximumFractionDigits: fine && digits ? 3 : 2 } : { maximumFractionDigits: digits };
  const figure = (money ? chips / money.unit : chips).toLocaleString("en-US", { ...style, signDisplay: "negative" });
  return figure.replace(/^-?/, (minus) => (minus && "−") + (money ? money.sign : ""));
}

for (const data of document.querySelectorAll("data[data-currency]")) data.textContent = amount(Number(data.value), data.dataset.currency);
