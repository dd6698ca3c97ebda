/** The base of every error that Trawlet throws. `code` is stable; the message is for people. */
export class CrawlError extends Error {
  override name = 'CrawlError';
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A request failed. `code` tells the causes apart, and `status` is set when the origin answered. */
export class DownloadError extends CrawlError {
  override name = 'DownloadError';
  readonly url: string;
  readonly status: number | undefined;
  /** The milliseconds that the origin asked to be left alone for. */
  readonly retryAfter: number | undefined;

  constructor(
    code: string,
    message: string,
    details: ErrorOptions & { url: string; status?: number; retryAfter?: number },
  ) {
    super(code, message, details);
    this.url = details.url;
    this.status = details.status;
    this.retryAfter = details.retryAfter;
  }
}

/** A document cannot be read, or a late part of it made a streamed answer wrong. */
export class ParserError extends CrawlError {
  override name = 'ParserError';
}

/** A selector is malformed or unsupported. */
export class InvalidSelector extends CrawlError {
  override name = 'InvalidSelector';
  readonly selector: string;

  constructor(selector: string, reason: string, options?: ErrorOptions) {
    super('invalid_selector', `Invalid selector ${JSON.stringify(selector)}: ${reason}.`, options);
    this.selector = selector;
  }
}

/** A schema has a mistake at `path`. */
export class InvalidSchema extends CrawlError {
  override name = 'InvalidSchema';
  readonly path: string;
  readonly reason: string;

  constructor(path: string, reason: string, options?: ErrorOptions) {
    super('invalid_schema', `Invalid schema${path && ` at ${path}`}: ${reason}`, options);
    this.path = path;
    this.reason = reason;
  }
}

/** An option or an argument has a value that cannot be used. */
export class InvalidOption extends CrawlError {
  override name = 'InvalidOption';

  constructor(message: string, options?: ErrorOptions) {
    super('invalid_option', message, options);
  }
}

/** `findOrThrow` found nothing. */
export class NodeNotFound extends CrawlError {
  override name = 'NodeNotFound';
  readonly selector: string;

  constructor(selector: string) {
    super('node_not_found', `No element matches ${JSON.stringify(selector)}.`);
    this.selector = selector;
  }
}

/** An issue arose and there was no `onIssue` to take it. */
export class ConversionError extends CrawlError {
  override name = 'ConversionError';
}

/** Input went past a limit. `option` names the setting that raises it. */
export class LimitError extends CrawlError {
  override name = 'LimitError';
  readonly option: string;

  constructor(option: string, problem: string) {
    super('limit_exceeded', `${problem} The limit is set by "${option}".`);
    this.option = option;
  }
}

/** Records could not be written. */
export class ExportError extends CrawlError {
  override name = 'ExportError';

  constructor(message: string, options?: ErrorOptions) {
    super('export_failed', message, options);
  }
}
