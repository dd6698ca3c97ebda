import { VERSION } from 'trawlet';
import * as z from 'zod';
import type { Reply, Route } from './route.js';
import { errorShape } from './shapes.js';

type Json = Record<string, unknown>;

/** Turns validators into JSON Schema, and gathers the definitions that recursive ones refer to. */
class Components {
  readonly schemas: Json = {};

  convert(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
    const prefix = `Part${Object.keys(this.schemas).length}`;
    const text = JSON.stringify(z.toJSONSchema(schema, { io, unrepresentable: 'any' }));
    const moved = text.replaceAll('"#/$defs/', `"#/components/schemas/${prefix}`);
    const { $schema: _dialect, $defs = {}, ...converted } = JSON.parse(moved);
    for (const [name, definition] of Object.entries($defs)) this.schemas[prefix + name] = definition;
    return converted;
  }
}

function parametersOf(route: Route, components: Components): Json[] {
  const inPath = route.path.includes(':id')
    ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }]
    : [];
  if (!route.query) return inPath;
  const { properties = {}, required = [] } = components.convert(route.query(), 'input');
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: !route.takesDocument && required.includes(name),
    schema,
  }));
  return [...inPath, ...inQuery];
}

function requestBodyOf(route: Route, components: Components): Json | undefined {
  if (!route.body) return undefined;
  const schema = components.convert(route.body(), 'input');
  const document = route.takesDocument && { '*/*': { schema: { type: 'string', description: 'The document.' } } };
  return { required: true, content: { 'application/json': { schema }, ...document } };
}

function responseOf({ status, mediaTypes = ['application/json'], schema }: Reply, components: Components): Json {
  if (status === 204) return { description: 'Done.' };
  const content = schema ? { schema: components.convert(schema(), 'output') } : {};
  return { description: 'Success.', content: Object.fromEntries(mediaTypes.map((type) => [type, content])) };
}

/** The OpenAPI 3.1 description of `routes`, from the validators that they run. */
export function describeApi(routes: Route[], serverUrl: string): Json {
  const components = new Components();
  const paths: Record<string, Json> = {};
  for (const route of routes) {
    const path = route.path.replace(':id', '{id}');
    paths[path] ??= {};
    paths[path][route.method.toLowerCase()] = {
      operationId: route.name,
      summary: route.summary,
      parameters: parametersOf(route, components),
      requestBody: requestBodyOf(route, components),
      responses: {
        [route.reply.status ?? 200]: responseOf(route.reply, components),
        default: { $ref: '#/components/responses/Error' },
      },
    };
  }
  const failure = { ...responseOf({ schema: errorShape }, components), description: 'A failure.' };
  return {
    openapi: '3.1.0',
    info: { title: 'Trawlet', version: VERSION },
    servers: [{ url: serverUrl }],
    security: [{ token: [] }],
    paths,
    components: {
      schemas: components.schemas,
      responses: { Error: failure },
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    },
  };
}
