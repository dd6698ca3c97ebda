export type { CsvOptions } from './csv.js';
export { CsvColumns } from './csv-columns.js';
export {
  createExporter,
  EXPORT_FORMATS,
  EXPORT_MEDIA_TYPES,
  type Exporter,
  type ExportFormat,
  type ExportOptions,
  ExportStream,
  formatOfPath,
} from './exporter.js';
export { MemoryOutput } from './memory-output.js';
export {
  latestByKey,
  type Output,
  type OutputJob,
  type OutputRecord,
  type OutputTable,
  type OutputTarget,
  rowNumbering,
} from './output.js';
