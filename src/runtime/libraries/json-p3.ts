import * as jsonP3 from 'json-p3';

export const loadJsonP3 = (): typeof jsonP3 => jsonP3;
