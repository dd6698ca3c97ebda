import { checks, runChecks } from './suite.js';

export default {
  fetch: async (request) => Response.json(await runChecks(checks, new URL(request.url).searchParams.get('shop'))),
};
