// Runs in the browser, and builds the pages of the shop's twin from its JSON API.

const app = document.querySelector('#app');
const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const longDate = new Intl.DateTimeFormat('en-US', { dateStyle: 'long', timeZone: 'UTC' });

const api = async (path) => (await fetch(`/api/products${path}`)).json();

/** An element from `tag.class`, its attributes and its children. */
function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(' ');
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children.flat().filter(Boolean));
  return element;
}

function prices({ price, oldPrice }) {
  const old = oldPrice && [' ', h('del.old-price', {}, dollars.format(oldPrice))];
  return h('p.prices', {}, h('span.price', {}, dollars.format(price)), old);
}

function availability({ stock }) {
  return stock > 0 ? h('span.stock', {}, `${stock} in stock`) : h('span.stock.sold-out', {}, 'Sold out');
}

/** While the mouse is over a card's name, a tooltip at the end of the page tells what the product is made of. */
function addTooltip(name, id) {
  const tooltip = h('div.tooltip', { role: 'tooltip', style: 'position:fixed;right:1rem;bottom:1rem' });
  name.addEventListener('mouseenter', async () => {
    const { material, weightGrams } = await api(`/${id}`);
    tooltip.textContent = `${material}, ${weightGrams} g`;
    if (name.matches(':hover')) document.body.append(tooltip);
  });
  name.addEventListener('mouseleave', () => tooltip.remove());
  return name;
}

function card(product) {
  return h(
    'article.product',
    { 'data-id': product.id },
    h('img', { src: product.image, alt: product.name, width: 240, height: 180 }),
    addTooltip(h('h3', {}, h('a', { href: product.path }, product.name)), product.id),
    prices(product),
    h('p.facts', {}, h('span.rating', {}, product.rating.toFixed(1)), ' ', availability(product)),
    h(
      'ul.tags',
      {},
      product.tags.map((tag) => h('li.tag', {}, tag)),
    ),
  );
}

async function showList() {
  const { products, page, next } = await api(location.search);
  const previous =
    page > 1 && h('a.previous', { href: page > 2 ? `/products?page=${page - 1}` : '/products' }, 'Previous');
  const pager = h('nav.pager', {}, previous, next && h('a.next', { href: `/products?page=${page + 1}` }, 'Next'));
  app.append(h('h1', {}, 'Products'), h('section.products', {}, products.map(card)), pager);
}

/** One list that grows: by a button, or when its end comes into view. */
async function showGrowingList(isEndless) {
  const list = h('section.products', {});
  const more = h(isEndless ? 'p.end' : 'button.button.more', {}, isEndless ? 'Loading' : 'Load more');
  let page = 0;
  const grow = async () => {
    const { products, next } = await api(`?page=${++page}`);
    list.append(...products.map(card));
    if (!next) more.remove();
  };
  await grow();
  app.append(h('h1', {}, 'Products'), list, more);
  if (isEndless) new IntersectionObserver(([end]) => end.isIntersecting && grow()).observe(more);
  else more.addEventListener('click', grow);
}

async function showDetail(id) {
  const product = await api(`/${id}`);
  const added = h('time', { datetime: product.added }, longDate.format(new Date(product.added)));
  const specs = [
    ['SKU', h('dd.sku', {}, product.sku)],
    ['Category', h('dd.category', {}, product.category)],
    ['Material', h('dd', {}, product.material)],
    ['Weight', h('dd', {}, `${product.weightGrams} g`)],
    ['Added', h('dd', {}, added)],
  ].flatMap(([label, value]) => [h('dt', {}, label), value]);
  const facts = [h('h1', {}, product.name), prices(product), h('p.description', {}, product.description)];
  const image = h('img', { src: product.image, alt: product.name, width: 480, height: 360 });
  app.append(
    h('article.detail', {}, image, h('div', {}, facts, h('dl.specs', {}, specs), availability(product))),
    h('h2', {}, 'Reviews'),
    ...product.reviews.map((review) => h('blockquote.review', {}, review)),
  );
}

const [, section, id] = location.pathname.split('/');
if (id) showDetail(id);
else if (section === 'products') showList();
else showGrowingList(section === 'endless');
