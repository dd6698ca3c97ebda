export { exportToFile } from './export-file.js';
export { createOutput } from './output/index.js';
export { openStateFile, type StateFile } from './state-file.js';
