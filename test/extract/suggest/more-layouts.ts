// More pages, in the same form as layouts.ts.
import {
  clock,
  columns,
  day,
  facets,
  link,
  links,
  megaMenu,
  page,
  pick,
  price,
  prose,
  sometimes,
  teasers,
  times,
  user,
  words,
} from './filler.js';

export const MORE_LAYOUTS = {
  'forum: threads with a sticky group': () => [
    '.structItem',
    page(`<div class="p-nav">${links(9)}</div>${times(3, () => `<div class="node"><h3>${link()}</h3><div>${words(12)}</div><dl><dt>Threads</dt><dd>${pick(9, 99)}</dd></dl><div>${link(words(5))}<time>${day()}</time></div></div>`)}
      ${[3, 15].map((count) => `<div class="structItemContainer-group">${times(count, (i) => `<div class="structItem structItem--thread js-threadListItem-${count}${i}"><div class="structItem-cell"><a class="avatar" href="/m/${i}">${i % 3 ? `<img src="/a/${i}.jpg">` : '<span>K</span>'}</a></div><div class="structItem-cell structItem-cell--main"><div class="structItem-title"><a href="/t/${count}${i}">${words(3, 8)}</a></div><ul class="structItem-parts"><li>${link(user())}</li><li><time>${day()}</time></li></ul></div><div class="structItem-cell structItem-cell--meta"><dl><dt>Replies</dt><dd>${pick(0, 99)}</dd></dl><dl><dt>Views</dt><dd>${pick(1, 9)}K</dd></dl></div></div>`)}</div>`).join('')}${teasers('block', 8)}`),
  ],
  'forum: topics for readers without scripts': () => [
    '.topic-list-item',
    page(
      `<div id="app"></div><noscript><div id="main-outlet"><table class="topic-list"><thead><tr><th>Topic</th><th></th><th>Replies</th><th>Activity</th></tr></thead><tbody>${times(30, (i) => `<tr class="topic-list-item"><td class="main-link"><span><a class="title raw-link" href="/t/${i}">${words(4, 9)}</a></span><div>${link()}<div class="tags">${times(pick(0, 3), () => link())}</div></div>${i < 3 ? `<p>${words(40)}</p>` : ''}</td><td>${times(pick(1, 5), () => link(`<img src="/a/${pick(1, 99)}.png">`))}</td><td><span>${pick(0, 40)}</span></td><td>${day()}</td></tr>`)}</tbody></table></div></noscript>`,
    ),
  ],
  'forum: posts as rows in threes': () => [
    'tr:has(> td > .name)',
    page(
      `<table><tr><td>${times(8, () => link())}<table class="forumline"><tr><th>Author</th><th>Message</th></tr>${times(
        8,
        (
          i,
        ) => `<tr><td class="row${(i % 2) + 1}"><span class="name"><b>${user()}</b></span><br><span class="postdetails">Joined: ${day()}<br>Posts: ${pick(1, 999)}</span></td><td class="row${(i % 2) + 1}"><table><tr><td><span class="postdetails">Posted: ${day()} ${clock()}</span></td><td><a href="q?p=${i}"><img src="/quote.gif"></a></td></tr><tr><td colspan="2"><hr></td></tr><tr><td colspan="2"><span class="postbody">${prose(i)}</span></td></tr></table></td></tr>
      <tr><td class="row${(i % 2) + 1}"><a href="#top">Back to top</a></td><td class="row${(i % 2) + 1}"><table><tr><td><a href="/u/${i}"><img src="/profile.gif"></a></td></tr></table></td></tr><tr><td class="spaceRow" colspan="2"><img src="/spacer.gif"></td></tr>`,
      )}</table></td></tr></table>`,
    ),
  ],
  'forum: three short posts and a long sidebar': () => [
    '.post',
    page(
      `${megaMenu('hd')}<div id="left">${times(3, (i) => `<div class="post bg${(i % 2) + 1}" id="p${i}"><dl class="postprofile"><dt>${link(user())}</dt><dd>Posts: ${pick(1, 99)}</dd><dd>Joined: ${day()}</dd></dl><div class="postbody"><h3>${link('Re: Keel')}</h3><p class="author">by ${link(user())} » ${day()} ${clock()}</p><div class="content">${words(15, 50)}</div></div></div>`)}</div><div id="right">${teasers('latest', 10)}${links(30)}</div>`,
    ),
  ],
  'forum: questions with tags': () => [
    '.s-post-summary',
    page(
      `<header>${links(7)}</header><div id="mainbar">${times(15, (i) => `<div class="s-post-summary" id="question-summary-${i}"><div class="s-post-summary--stats">${['votes', 'answers', 'views'].map((unit) => `<div class="s-post-summary--stats-item"><span>${pick(0, 90)}</span> <span>${unit}</span></div>`).join('')}</div><div><h3><a href="/q/${i}">${words(6, 12)}</a></h3><div class="excerpt">${words(25)}</div><ul>${times(pick(1, 5), () => `<li><a class="post-tag" href="/t/${pick(1, 99)}">${words(1)}</a></li>`)}</ul>${link(user())}<time>asked ${pick(2, 50)} mins ago</time></div></div>`)}</div><div id="sidebar"><ul>${times(25, () => `<li><div class="favicon"></div>${link(words(8, 14))}</li>`)}</ul></div>`,
    ),
  ],
  'forum: a bare table with coloured rows': () => [
    'tr[bgcolor^="#e"]',
    page(
      `<table><tr><td>${times(30, () => `<font>${link()}</font><br>`)}</td><td><table><tr bgcolor="#336699"><td><b>Subject</b></td><td><b>Author</b></td><td><b>Date</b></td></tr>${times(25, (i) => `<tr bgcolor="#e${i % 2}e0e0"><td><font><a href="read?${i}">${words(3, 7)}</a></font></td><td><font>${user()}</font></td><td><font>${day()}</font></td></tr>`)}</table></td></tr></table>`,
    ),
  ],
  'forum: an archive of threads': () => [
    'li:has(> i)',
    page(
      `<h1>Archive</h1><ul>${times(4, () => `<li>${link()}</li>`)}</ul><ul>${times(14, (i) => `<li><a href="${i}.html">${words(4, 8)}</a> <i>${user()}</i>${sometimes(2, i, `<ul>${times(pick(1, 3), (n) => `<li><a href="${i}-${n}.html">Re: ${words(4, 8)}</a> <i>${user()}</i></li>`)}</ul>`)}</li>`)}</ul>`,
    ),
  ],
  'shop: cards that say everything twice': () => [
    '.grid__item',
    page(
      `<div class="menu-drawer">${links(50)}</div><main>${facets('facets__wrapper')}<ul id="product-grid" class="grid">${times(8, (i) => `<li class="grid__item"><div class="card-wrapper"><div class="card"><div class="card__inner"><img src="//cdn.test/${i}.jpg"></div><div class="card__content"><h3 class="card__heading"><a href="/products/${i}">${words(2, 3)}</a></h3><div class="price"><div class="price__regular"><span class="visually-hidden">Regular price</span><span class="price-item">$${price()}</span></div><div class="price__sale"><span class="visually-hidden">Sale price</span><span class="price-item">$${price()}</span></div></div></div></div></div></li>`)}</ul></main>${columns('footer')}`,
    ),
  ],
  'shop: products with swatches': () => [
    '.product-items > li',
    page(
      `${megaMenu('sections')}<main><ol class="products list items product-items">${times(9, (i) => `<li class="item product product-item"><div class="product-item-info"><a href="/${i}.html"><img src="/m/${i}.jpg"></a><strong class="product name"><a class="product-item-link" href="/${i}.html">${words(3)}</a></strong>${sometimes(2, i, `<div class="rating"><span>${pick(40, 99)}%</span>${link(`${pick(2, 9)} Reviews`)}</div>`)}<span class="price">$${price()}</span><div class="swatches">${times(pick(3, 7), (n) => `<div class="item swatch">${28 + n}</div>`)}</div><button>Add to Cart</button></div></li>`)}</ol>${facets('block')}</main>`,
    ),
  ],
  'shop: a list under a strip of offers': () => [
    '[data-testid=tile]',
    page(
      `<div id="root"><div class="css-1x2y3z">${times(10, (i) => `<div class="css-9k8j7h"><a href="/o/${i}"><img src="/o/${i}.jpg"><p>${words(3)}</p><p>$${price()}</p></a></div>`)}</div>${facets('css-4f5g6h')}<div class="css-7u8i9o">${times(24, (i) => `<div class="css-a1s2d3" data-testid="tile"><div><a href="/p/${i}"><img src="/p/${i}.jpg"></a></div><div><p class="css-q1w2e3">${words(1)}</p><a href="/p/${i}">${words(3, 6)}</a><div><span>$${price()}</span></div></div></div>${sometimes(8, i, '<div class="css-a1s2d3"><a href="/ad">Join the club</a></div>')}`)}</div></div>`,
    ),
  ],
  'shop: rows of products with a list of features': () => [
    '.productListing-odd, .productListing-even',
    page(
      `<table><tr><td>${teasers('infoBox', 6)}${links(40)}</td><td><table><tr><td class="productListing-heading">Image</td><td class="productListing-heading">Name</td><td class="productListing-heading">Price</td></tr>${times(6, (i) => `<tr class="productListing-${i % 2 ? 'odd' : 'even'}"><td><img src="/${i}.jpg"></td><td>${link(words(3))}<ul>${times(pick(3, 6), () => `<li><b>${words(1)}:</b> ${words(3, 6)}</li>`)}</ul></td><td>$${price()}</td></tr>`)}</table></td></tr></table>`,
    ),
  ],
  'shop: four products under a menu with pictures': () => [
    '.tile',
    page(
      `<div class="hdr">${times(6, () => `<div class="panel">${times(5, () => `<a class="cat" href="/c/${pick(1, 9999)}"><img src="/c/${pick(1, 9999)}.jpg"><b>${words(2)}</b><span>${words(4, 7)}</span></a>`)}</div>`)}</div><h1>Lanterns</h1><div>${times(4, (i) => `<div class="tile"><img src="/${i}.jpg"><h2>${link(words(3))}</h2><span>£${price()}</span></div>`)}</div>${columns('ftr')}`,
    ),
  ],
  'search: results with deep links and advertisements': () => [
    '.b_algo',
    page(
      `<ol id="b_results"><li class="b_ad"><ul>${times(3, () => `<li><h2>${link(words(6))}</h2><p>${words(20)}</p></li>`)}</ul></li>${times(9, (i) => `<li class="b_algo"><h2><a href="https://r${i}.test/">${words(5, 9)}</a></h2><div class="b_caption"><cite>r${i}.test</cite><p>${words(15, 25)}</p></div>${i === 1 ? `<ul>${times(6, () => `<li><h3>${link()}</h3><p>${words(12)}</p></li>`)}</ul>` : ''}</li>`)}<li class="b_ans">${links(8)}</li></ol>`,
    ),
  ],
  'search: results in four rows each': () => [
    'tr:has(.result-link)',
    page(
      `<form><input></form><table>${times(20, (i) => `<tr><td>${i}.</td><td><a class="result-link" href="https://r${i}.test/">${words(4, 8)}</a></td></tr><tr><td>&nbsp;</td><td class="result-snippet">${words(9)} <b>keel</b> ${words(9, 20)}</td></tr><tr><td>&nbsp;</td><td><span class="link-text">r${i}.test</span></td></tr><tr><td>&nbsp;</td><td>&nbsp;</td></tr>`)}</table>`,
    ),
  ],
  'search: papers with many authors': () => [
    '.paper',
    page(
      `${facets('narrow')}<ol>${times(10, (i) => `<li class="paper"><p class="id">${link(`2603.${pick(10000, 99999)}`)}</p><p class="title">${words(7, 12)}</p><p class="authors">Authors: ${times(pick(2, 12), () => link(words(2)))}</p><p class="abstract">${words(40, 60)}</p><p>Submitted ${day()}${i}</p></li>`)}</ol>`,
    ),
  ],
  'search: results as paragraphs': () => [
    '#hits > p',
    page(
      `<div>${links(45)}</div><div id="hits">${times(10, (i) => `<p><a href="/d/${i}">${words(3, 6)}</a><br>${words(15, 25)}<br><font color="green">/d/${i} - ${pick(2, 90)}k</font></p>`)}</div>${teasers('news', 5)}`,
    ),
  ],
};
