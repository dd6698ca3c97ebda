export { type Suggestion, type SuggestOptions, suggestSchema } from './suggest-schema.js';
