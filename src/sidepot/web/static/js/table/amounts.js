// Amounts as the player wants to read and type them: in chips or in big blinds.
const figure = new Intl.NumberFormat("en-US", { maximumFractionDigits: 2 });
const rounded = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 4 });
const AMOUNT = /\b(posts?|calls?|bets?|to|back|of|won|lost) (\d+(?:,\d{3})*)/g;

export class Amounts {
  constructor(bigBlind, inBlinds) {
    this.unit = inBlinds ? bigBlind : 1;
    this.suffix = inBlinds ? " BB" : "";
  }

  bare(chips) {
    return figure.format(chips / this.unit);
  }

  show(chips) {
    return this.bare(chips) + this.suffix;
  }

  /** For the felt and the top bar, where seven figures don't fit: 1.25M. */
  brief(chips) {
    return chips / this.unit < 1e6 ? this.show(chips) : rounded.format(chips / this.unit) + this.suffix;
  }

  /** A log line with its amounts in these units. Other numbers stay: "Tight 2", "side pot 1", "10♠". */
  inText(text) {
    return text.replace(AMOUNT, (_, word, chips) => `${word} ${this.show(Number(chips.replaceAll(",", "")))}`);
  }

  /** Whole chips, or null where the text is no amount. A comma only ever separates thousands. */
  read(text) {
    const typed = this.suffix ? text.trim().replace(/\s*bb$/i, "") : text.trim();
    if (!/\d/.test(typed) || !/^(\d{1,3}(,\d{3})+|\d*)(\.\d*)?$/.test(typed)) return null;
    const chips = Number(typed.replaceAll(",", "")) * this.unit;
    return this.suffix || Number.isInteger(chips) ? Math.round(chips) : null;
  }
}

/** Amounts of an imported cash game, where a chip is a cent. */
export class Money extends Amounts {
  constructor(currency) {
    super(100, true);
    const coded = /^[A-Z]{3}$/.test(currency);
    this.figure = new Intl.NumberFormat("en-US", coded ? { style: "currency", currency } : { minimumFractionDigits: 2 });
    this.sign = coded ? "" : currency;
  }

  show(chips) {
    return this.sign + this.figure.format(chips / this.unit);
  }

  brief(chips) {
    return this.show(chips);
  }
}
