// Which spot of spots.css each seat takes. The viewer is at the bottom, and play runs clockwise.
const ONE_SIDE = [[], ["high"], ["low", "high"], ["first", "middle", "fourth"], ["first", "second", "third", "fourth"]];

export function spotOf(seat, viewer, count) {
  const side = ONE_SIDE[Math.floor((count - 1) / 2)];
  const ring = [
    { spot: "bottom", side: "right" },
    ...side.map((spot) => ({ spot, side: "left" })),
    ...(count % 2 ? [] : [{ spot: "top", side: "right" }]),
    ...side.map((spot) => ({ spot, side: "right" })).reverse(),
  ];
  return ring[(seat - viewer + count) % count];
}
