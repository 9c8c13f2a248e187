/** Sends an event from a custom element to the controller. */
export function emit(element: Element, type: string, detail?: unknown): void {
  element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
}
