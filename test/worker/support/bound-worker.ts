// The metered service. A request with a Stand-In header gets a browser binding that leads to the Chromium which it names.
import metered from './metered-worker.js';

export * from './metered-worker.js';

const standIn = (socketUrl) => ({
  fetch(url, { method = 'GET', headers } = {}) {
    const call = `${method} ${new URL(url).pathname}`;
    if (!socketUrl) return new Response('Rate limit exceeded', { status: 429 });
    if (call === 'POST /v1/devtools/browser') return Response.json({ sessionId: 'one' });
    if (call === 'GET /v1/devtools/browser/one') return fetch(socketUrl.replace('ws', 'http'), { headers });
    return new Response(null, { status: 404 });
  },
});

export default {
  fetch(request, env, ctx) {
    const socketUrl = request.headers.get('stand-in');
    const bound = socketUrl === null ? env : { ...env, BROWSER_URL: '', BROWSER: standIn(socketUrl) };
    return metered.fetch(request, bound, ctx);
  },
};
