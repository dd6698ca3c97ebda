export { exportToFile } from './export-file.js';
export { createOutput } from './output/index.js';
