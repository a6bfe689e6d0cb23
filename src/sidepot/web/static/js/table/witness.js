// What this browser saw of each table, kept so that a reload forgets no commitment and no failure.
import { audit, distinct, sightings } from "./audit.js";

const KEY = "sidepot.deals.v1";
const TABLES_KEPT = 30;
const FAILURES_KEPT = 20;

function load() {
  try {
    return Object.fromEntries(Object.entries(JSON.parse(localStorage.getItem(KEY))));
  } catch {
    return {};
  }
}

function store(table, record) {
  const others = Object.entries(load()).filter(([name]) => name !== table);
  try {
    localStorage.setItem(KEY, JSON.stringify(Object.fromEntries([...others, [table, record]].slice(-TABLES_KEPT))));
  } catch {
    // Storage is off or full: the record lasts until the page closes.
  }
}

export class Witness {
  #record = { hands: {}, failures: {} };

  constructor(table) {
    this.table = table;
  }

  /** Notes what `display` shows, and judges it. `since` is when its commitment came: before, during or after the hand. */
  async see({ scene, proof }) {
    const stored = load()[this.table];
    const hands = { ...stored?.hands, ...this.#record.hands };
    const failures = { ...stored?.failures, ...this.#record.failures };
    const { hand_number: number, hand_over: over } = scene;
    const hand = (hands[number] ??= { commitment: proof?.commitment, since: over ? "after" : "during", seen: [] });
    const faults = proof?.commitment === hand.commitment ? [] : ["The deck’s fingerprint is not the one that you were given earlier."];
    let rows = [];
    try {
      hand.seen = distinct([...hand.seen, ...sightings(scene)]);
      if (proof.next_commitment) hands[number + 1] ??= { commitment: proof.next_commitment, since: "before", seen: [] };
      if (over) {
        const found = await audit(hand.commitment, proof, hand.seen);
        rows = found.rows;
        faults.push(...found.faults);
        if (!scene.game_over && !proof.next_commitment) faults.push("The next deck was not sealed in advance.");
      }
    } catch {
      faults.push("The server’s proof is missing or can’t be read.");
    }
    if (faults.length) failures[number] = [...new Set([...(failures[number] ?? []), ...faults])];
    this.#record = {
      hands: Object.fromEntries(Object.entries(hands).filter(([other]) => other >= number)),
      failures: Object.fromEntries(Object.entries(failures).slice(-FAILURES_KEPT)),
    };
    store(this.table, this.#record);
    return { ...hand, number, over, rows, faults, next: hands[number + 1]?.commitment, failures: this.#record.failures };
  }
}
