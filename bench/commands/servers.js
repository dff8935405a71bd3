import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { POSTER } from './inputs.js';

function answerAsModel(question) {
  const content = question.includes('A summer sale') ? POSTER : '{"findings":[]}';
  return JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop' }] });
}

/** A model that answers at once, and an app whose page asks for data. */
export async function startServers({ page }) {
  const server = createServer(async (request, response) => {
    const send = (type, body) => response.setHeader('content-type', type).end(body);
    if (request.method === 'POST') send('application/json', answerAsModel(await text(request)));
    else if (request.url === '/plans') send('application/json', '["Basic"]');
    else send('text/html', `${page}<script>fetch('/plans')</script>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    origin,
    model: { LOOKGATE_MODEL: 'mock', OPENAI_BASE_URL: `${origin}/v1`, OPENAI_API_KEY: '' },
    close: () => server.close(),
  };
}
