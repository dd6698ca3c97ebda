import { select } from 'trawlet';

export default {
  async fetch(request: Request): Promise<Response> {
    const page = await fetch(new URL(request.url).searchParams.get('url') ?? '');
    const names = await select(page, '.product h3').toArray();
    return Response.json(names.map((name) => name.getText()));
  },
};
