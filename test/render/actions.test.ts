import { Client } from 'trawlet';
import { expect, test } from 'vitest';
import { describeWith } from '../support/requirements.js';
import { serve } from '../support/server.js';
import { openShop, pageWith, renderingClient, sharedClient, TOOLTIPS, tooltipsOf } from './support.js';

test('a mistake in the actions is reported with its place before anything is fetched', async () => {
  expect(() => new Client({ render: { actions: [{ clik: 'a' }] } })).toThrow(/render\.actions\[0\]/);
  expect(() => new Client({ render: { actions: [{ repeat: [{ click: 'a[' }] }] } })).toThrow(
    /actions\[0\]\.repeat\[0\]\.click/,
  );
  expect(() => new Client({ render: { tab: 2 } })).toThrow(/Did you mean "tabs"/);
  await expect(new Client().fetch('http://a.test/', { actions: [{ click: 'a' }] })).rejects.toThrow(/need "render"/);
  await expect(new Client().extract('http://a.test/', TOOLTIPS)).rejects.toThrow(/need the "render" option/);
});

describeWith(['chromium'], 'actions', () => {
  const client = sharedClient();
  const act = async (page, actions, routes) => client.fetch((await serve({ '/': page, ...routes })).url, { actions });
  const outOf = (page) => page.find('#out').getText();

  test('"load more" is clicked to its end, and each product is hovered over for its tooltip', async () => {
    const twin = await openShop({ scripted: true, products: 14, pageSize: 4 });
    expect(await client.extract(`${twin.url}/browse`, TOOLTIPS)).toEqual(tooltipsOf(twin));
  });

  test('an endless list is scrolled until nothing new appears, or "max" times', async () => {
    const twin = await openShop({ scripted: true, products: 120, pageSize: 24 });
    const count = async (action) =>
      (await client.fetch(`${twin.url}/endless`, { actions: [action] })).findAll('.product').length;
    expect(await count({ repeat: [{ scroll: 'bottom' }] })).toBe(120);
    expect(await count({ repeat: [{ scroll: '.product' }], max: 2 })).toBe(72);
  });

  test('the bottom of a page that scrolls in a pane is that of the pane', async () => {
    const markup = '<div id=pane style="height:90vh;overflow:auto"><div style="height:5000px"></div></div>';
    const code = `pane.onscroll = () => { out.textContent = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 2 }`;
    expect(outOf(await act(pageWith(code, markup), [{ scroll: 'bottom' }]))).toBe('true');
  });

  test('typing replaces the text, key by key, and selecting goes by value or by label', async () => {
    const markup =
      '<input id=q value=old><input id=r value=old><select id=s><option>a<option value=2>Two<option value=3>Three</select>';
    const code = `q.onkeyup = (event) => out.append(event.key); s.onchange = () => out.append('|' + s.value)`;
    const page = await act(pageWith(code, markup), [
      { type: '#q', text: 'né 1' },
      { type: '#r', text: '' },
      { select: '#s', value: '2' },
      { select: '#s', value: 'Three' },
    ]);
    expect(outOf(page)).toBe('né 1|2|3');
    expect(page.findAll('input').map((input) => input.getAttribute('value'))).toEqual(['né 1', '']);
  });

  test('a form that an action sends is followed, with its redirect, and later actions run on the new page', async () => {
    const site = await serve({
      '/': '<form method=post action=/in><input name=q></form>',
      '/in': (_, response, { body }) => response.writeHead(303, { location: `/found?${body}` }).end(),
      '/found': pageWith(`b.onclick = () => out.append(location.search)`, '<button id=b>Go</button>'),
    });
    const page = await client.fetch(site.url, {
      actions: [{ type: 'input', text: 'é&\n' }, { click: 'button:contains(Go)' }],
    });
    expect(outOf(page)).toBe('?q=%C3%A9%26');
    expect(page.url).toBe(`${site.url}/found?q=%C3%A9%26`);
    expect(page.response.redirects.map(({ status, url }) => [status, url])).toEqual([
      [200, `${site.url}/`],
      [303, `${site.url}/in`],
    ]);
  });

  test('a click passes over hidden matches, is real where it can be, and gets under a banner', async () => {
    const markup = '<button hidden>0</button><button style="margin-top:3000px">1</button>';
    const code = 'onclick = (event) => out.append(event.target.textContent, event.isTrusted)';
    expect(outOf(await act(pageWith(code, markup), [{ click: 'button' }]))).toBe('1true');
    const banner = '<div style="position:fixed;inset:0">banner</div>';
    expect(outOf(await act(pageWith(code, markup + banner), [{ click: 'button' }]))).toBe('1false');
  });

  test('waiting for an element, a time or a quiet network outlasts a long timer', async () => {
    const page = pageWith(`setTimeout(() => { out.innerHTML = '<b>late</b>' }, 1500)`);
    for (const action of [{ wait: 'b' }, { wait: 1600 }, { waitForNetwork: 1600 }]) {
      expect(outOf(await act(page, [action]))).toBe('late');
    }
  });

  test("a page's action that finds no element is an error that names it, and is not tried again", async () => {
    const site = await serve({ '/': '<p>nothing' });
    const hasty = renderingClient({ render: { maxWait: 300, actions: [{ click: '.gone' }] } });
    await expect(hasty.fetch(site.url)).rejects.toMatchObject({
      code: 'action_failed',
      message: expect.stringContaining('click ".gone"'),
    });
    expect(site.requests).toHaveLength(1);
  });

  test("a record without the element of a field's action has null there, not its neighbour's value", async () => {
    const markup = '<ul><li><i title=a>?</i><li>none<li><i title=c>?</i></ul>';
    const site = await serve({
      '/': pageWith('onmouseover = ({ target }) => { if (target.title) out.textContent = target.title }', markup),
    });
    const schema = { each: 'li', fields: { tip: { actions: [{ hover: 'i' }], from: 'page', select: '#out' } } };
    expect(await client.extract(site.url, schema)).toEqual([{ tip: 'a' }, { tip: null }, { tip: 'c' }]);
  });

  test('fields are read before any action but their own, and follow a list that is drawn anew', async () => {
    const code = `const open = new Set();
      const draw = () => { out.innerHTML = ['a', 'b'].map((id) => '<p id=' + id + '>Item ' + id + (open.has(id) ? ' <b>more ' + id + '</b>' : '')).join('') };
      out.onclick = ({ target }) => { open.add(target.id); draw() }; draw()`;
    const site = await serve({ '/': pageWith(code) });
    const schema = { each: 'p', fields: { more: { actions: [{ click: ':scope' }], select: 'b' }, text: {} } };
    expect(await client.extract(site.url, schema)).toEqual([
      { more: 'more a', text: 'Item a' },
      { more: 'more b', text: 'Item b' },
    ]);
  });

  test('a field sees what its actions have changed: text, attributes, values, moves and elements that come back', async () => {
    const markup =
      '<section><button>go</button><u>old</u><input value=old><ol><li>1<li>2</ol><em><s>old</s></em></section>';
    const code = `const $ = (selector) => document.querySelector(selector); const em = $('em');
      $('button').onclick = async () => {
        $('u').firstChild.data = 'new'; $('u').title = 'new'; $('input').value = 'new'; $('ol').append($('li'));
        if (em.isConnected) return em.remove();
        em.firstChild.textContent = 'new'; $('section').append(em);
      }`;
    const site = await serve({ '/': pageWith(code, markup) });
    const schema = {
      each: 'section',
      fields: { html: { actions: [{ click: 'button' }, { click: 'body button' }], type: 'html' } },
    };
    const [{ html }] = await client.extract(site.url, schema);
    expect(html).toContain('<u title="new">new</u><input value="new"><ol><li>1</li><li>2</li></ol><em><s>new</s></em>');
  });

  test("a field's action that leaves the page is an error, not a wrong record", async () => {
    const site = await serve({
      '/': '<p><a href=/other>one</a><p><a href=/other>two</a>',
      '/other': '<p>other<p>page',
    });
    const schema = { each: 'p', fields: { text: { actions: [{ click: 'a' }] } } };
    await expect(client.extract(site.url, schema)).rejects.toMatchObject({ code: 'action_failed' });
  });
});
