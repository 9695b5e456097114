// An exercise that locks the network is scored on the network that it came with, so the student only chooses on it.
import { useCell } from "../state/cell.js";
import { guide } from "../ui/guide.js";

export const isFixed = () => Boolean(guide.get().lock?.includes("Network"));

export function useIsFixed() {
  useCell(guide);
  return isFixed();
}
