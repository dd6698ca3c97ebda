export { type PickedField, SchemaPicker } from './picker.js';
export { type Suggestion, type SuggestOptions, suggestSchema } from './suggest-schema.js';
