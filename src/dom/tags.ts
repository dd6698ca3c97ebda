/** An integer for each kind of node, and for each HTML element that the standard's parser names. */
// biome-ignore format: a table reads better than a line a name
export enum Tag {
  /** An element with no rule of its own, or one that is not HTML. */
  Other,
  A, Address, Applet, Area, Article, Aside, B, Base, Basefont, Bgsound, Big, Blockquote, Body, Br, Button,
  Caption, Center, Code, Col, Colgroup, Datalist, Dd, Details, Dialog, Dir, Div, Dl, Dt, Em, Embed,
  Fieldset, Figcaption, Figure, Font, Footer, Form, Frame, Frameset, H1, H2, H3, H4, H5, H6, Head, Header, Hgroup,
  Hr, Html, I, Iframe, Image, Img, Input, Keygen, Legend, Li, Link, Listing, Main, Marquee, Math, Menu, Meta,
  Nav, Nobr, Noembed, Noframes, Noscript, Object, Ol, Optgroup, Option, P, Param, Plaintext, Pre, Rb, Rp, Rt, Rtc,
  Ruby, S, Script, Search, Section, Select, Selectedcontent, Small, Source, Span, Strike, Strong, Style, Sub,
  Summary, Sup, Svg, Table, Tbody, Td, Template, Textarea, Tfoot, Th, Thead, Title, Tr, Track, Tt, U, Ul, Var,
  Wbr, Xmp,
  // Everything from here on is not an element.
  Text, Comment, Doctype, Document, Fragment,
}

/** The groups of elements that the standard's rules refer to. */
export enum Trait {
  Special = 1 << 0,
  /** Ends the search of "has an element in scope". */
  ScopeBoundary = 1 << 1,
  /** Ends the search for an open `li`, `dd` or `dt`. */
  ItemBoundary = 1 << 2,
  Heading = 1 << 3,
  Formatting = 1 << 4,
  ImpliedEnd = 1 << 5,
  /** Decides the insertion mode when that is reset. */
  SetsMode = 1 << 6,
  /** Cannot hold ordinary content, which is foster parented instead. */
  TablePart = 1 << 7,
  /** Ends foreign content. */
  Breakout = 1 << 8,
  Html = 1 << 9,
  HtmlIntegrationPoint = 1 << 10,
  MathTextIntegrationPoint = 1 << 11,
  Void = 1 << 12,
  /** Its text is serialized without escapes. */
  RawText = 1 << 13,
  /** Handled by the rules for the head, wherever it appears. */
  HeadContent = 1 << 14,
}

const SPECIAL_BUT_NO_ITEM_BOUNDARY = 'address div p';
const ITEM_BOUNDARIES = `applet area article aside base basefont bgsound blockquote body br button caption center col
  colgroup dd details dir dl dt embed fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head
  header hgroup hr html iframe img input keygen li link listing main marquee menu meta nav noembed noframes noscript
  object ol param plaintext pre script search section select source style summary table tbody td template textarea
  tfoot th thead title tr track ul wbr xmp`;

export const HTML_TRAITS: [traits: number, names: string][] = [
  [Trait.Special, SPECIAL_BUT_NO_ITEM_BOUNDARY],
  [Trait.Special | Trait.ItemBoundary, ITEM_BOUNDARIES],
  [Trait.ScopeBoundary, 'applet caption html marquee object select table td template th'],
  [Trait.Heading, 'h1 h2 h3 h4 h5 h6'],
  [Trait.Formatting, 'a b big code em font i nobr s small strike strong tt u'],
  [Trait.ImpliedEnd, 'dd dt li optgroup option p rb rp rt rtc'],
  [Trait.SetsMode, 'body caption colgroup frameset head html table tbody td template tfoot th thead tr'],
  [Trait.TablePart, 'table tbody tfoot thead tr'],
  [
    Trait.Breakout,
    `b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta
    nobr ol p pre ruby s small span strike strong sub sup table tt u ul var`,
  ],
  [Trait.Void, 'area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr'],
  [Trait.RawText, 'iframe noembed noframes plaintext script style xmp'],
  [Trait.HeadContent, 'base basefont bgsound link meta noframes script style template title'],
];
