/**
 * The bits of `Node.flags`. A text or comment node keeps its `Decode` steps there instead, and the bits above
 * `Summarized` belong to the selector engine's word filter.
 */
export enum Flag {
  /** In the list of active formatting elements. */
  Active = 1 << 0,
  /** Taken off the stack of open elements while a descendant was still open. */
  Lingering = 1 << 1,
  /** The streaming cursor has tested it and gone on to its children. */
  Entered = 1 << 2,
  /** The `html` or `body` element of a stream, to which a later tag can add attributes. */
  Provisional = 1 << 3,
  /** Its children are still those of the node that it is a copy of. */
  Borrowed = 1 << 4,
  /** Belongs to a quirks-mode document, even once it has left it. */
  Quirks = 1 << 5,
  /** A `noscript` whose content was read as text. */
  Unparsed = 1 << 6,
  /** The word filter has been computed. */
  Summarized = 1 << 7,

  KeptByCopies = Quirks | Unparsed,
}
