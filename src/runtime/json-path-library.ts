import * as library from 'json-p3';

export const jsonPathLibrary = (): typeof library => library;
