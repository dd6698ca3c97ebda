// Pages with the habits of widespread themes. Each is [its true records, its markup, its next page, fields that it must give].
import { clock, day, facets, link, links, page, pick, price, prose, sometimes, times, user, words } from './filler.js';

const int = (select) => ({ select, type: 'int' });
const number = (select) => ({ select, type: 'number' });
const href = (select) => ({ select, attr: 'href', type: 'url' });

export const THEME_LAYOUTS = {
  'forum: two counts in one cell, and a pager of bare numbers': () => [
    '.table_grid tbody tr',
    page(`<div class="pagesection"><div class="pagelinks floatleft">Pages: [<strong>1</strong>] ${times(3, (n) => `<a class="navPages" href="?board=4.${n * 20}">${n + 1}</a>`)}</div></div>
      <table class="table_grid"><thead><tr class="catbg"><th colspan=2></th><th>${link('Subject')} / ${link('Started by')}</th><th>${link('Replies')} / ${link('Views')}</th><th>${link('Last post')}</th></tr></thead><tbody>
      ${times(15, (i) => {
        const shade = i < 3 ? 'stickybg' : 'windowbg';
        return `<tr><td class="icon1 ${shade}"><img src="/a.gif"><td class="icon2 ${shade}"><img src="/b.gif"><td class="subject ${shade}2"><div>${i < 3 ? '<strong>' : ''}<span id="msg_${i}"><a href="?topic=${i}.0">${words(2, 7)}</a></span>${i < 3 ? '</strong>' : ''}
        <p>Started by <a href="?action=profile;u=${pick(1, 99)}">${user()}</a> <small id="pages${i}">${sometimes(4, i, `« <a class="navPages" href="?topic=${i}.0">1</a> <a class="navPages" href="?topic=${i}.15">2</a> »`)}</small></p></div>
        <td class="stats ${shade}">${pick(0, 90)} Replies<br>${pick(100, 9000)} Views<td class="lastpost ${shade}2"><a href="?topic=${i}.new"><img src="/l.gif"></a>${day()}, ${clock()}<br>by <a href="?action=profile;u=${pick(1, 99)}">${user()}</a>`;
      })}</table>`),
    '?board=4.20',
    {
      title: '.subject span a',
      url: href('.subject span a'),
      author: '.subject p > a',
      replies: { ...int('.stats'), pattern: '^\\d+' },
      views: { ...int('.stats'), pattern: '(\\d+) Views' },
    },
  ],
  'forum: threads with prefixes and pairs of counts': () => [
    '.structItem',
    page(
      `<nav class="pageNavWrapper"><a class="pageNav-jump pageNav-jump--next" href="/f/page-2">Next</a></nav><div class="structItemContainer">${[
        3, 17,
      ]
        .map(
          (count) =>
            `<div class="structItemContainer-group">${times(
              count,
              (
                i,
              ) => `<div class="structItem structItem--thread js-threadListItem-${count}${i}"><div class="structItem-cell structItem-cell--icon"><a href="/members/${pick(1, 999)}" class="avatar">${i % 3 ? `<img src="/av/${i}.jpg">` : `<span>${words(1)[0]}</span>`}</a></div>
      <div class="structItem-cell structItem-cell--main"><div class="structItem-title">${sometimes(3, i, `<a href="/f/?prefix_id=${i % 2}" class="labelLink"><span class="label">${i % 2 ? 'Solved' : 'Help'}</span></a>`)}<a href="/threads/${count}${i}" class="" data-tp-primary="on">${words(3, 8)}</a></div>
      <div class="structItem-minor"><ul class="structItem-parts"><li><a href="/members/${pick(1, 999)}" class="username">${user()}</a></li><li class="structItem-startDate"><a href="/threads/${count}${i}"><time class="u-dt" datetime="2026-03-${pick(10, 28)}T10:00:00+0000">${day()}</time></a></li></ul></div></div>
      <div class="structItem-cell structItem-cell--meta"><dl class="pairs"><dt>Replies</dt><dd>${pick(0, 99)}</dd></dl><dl class="pairs structItem-minor"><dt>Views</dt><dd>${i % 4 ? pick(9, 999) : `${pick(1, 40)}K`}</dd></dl></div></div>`,
            )}</div>`,
        )
        .join('')}</div>`,
    ),
    '/f/page-2',
    { title: '[data-tp-primary]', url: href('[data-tp-primary]'), author: '.username', replies: int('dd') },
  ],
  'forum: two posts, each a table with a profile': () => [
    'table.tborder[id]',
    page(`<table class="tborder"><tr>${times(7, () => `<td class="vbmenu_control">${link()}</td>`)}</table><div id="posts">${times(
      2,
      (
        i,
      ) => `<div align=center><div class="page"><table class="tborder" id="post9${i}"><tr><td class="thead">${day()}, ${clock()}<td class="thead">#<a href="showpost?p=9${i}"><strong>${i}</strong></a>
      <tr><td class="alt2"><div id="postmenu_9${i}"><a class="bigusername" href="member?u=${i}">${user()}</a></div><div class="smallfont"><div>Join Date: Mar 201${i}</div><div>Posts: ${pick(1, 900)}</div></div><td class="alt1" id="td_post_9${i}"><div id="post_message_9${i}">${prose(i)}</div></table></div></div>`,
    )}</div>
      <table class="tborder"><tr><td class="tcat" colspan=5>Similar Threads<tr><td class="thead">Thread<td class="thead">Thread Starter<td class="thead">Forum<td class="thead">Replies<td class="thead">Last Post
      ${times(5, () => `<tr><td class="alt1">${link(words(3, 8))}<td class="alt2">${user()}<td class="alt1">${words(2)}<td class="alt2">${pick(0, 30)}<td class="alt1">${day()} <span class="time">${clock()}</span>`)}</table>`),
    undefined,
    { author: '.bigusername', message: '[id^=post_message]' },
  ],
  'forum: each thread in a table body of its own': () => [
    'tbody[id*=thread_] > tr',
    page(`<table id="threadlisttableid">${times(
      22,
      (
        i,
      ) => `${i === 4 ? '<tbody id="separatorline"><tr class="ts"><td></td><th>Topics</th><td></td><td></td></tr></tbody>' : ''}<tbody id="${i < 4 ? 'stick' : 'normal'}thread_${i}"><tr><td class="icn"><a href="thread-${i}-1-1.html"><img src="/f.gif"></a></td>
      <th class="${i % 3 ? 'new' : 'common'}"><em>[<a href="forum.php?typeid=${i % 4}">${words(1)}</a>]</em> <a href="thread-${i}-1-1.html" class="s xst">${words(3, 8)}</a></th><td class="by"><cite><a href="space-uid-${pick(1, 999)}.html">${user()}</a></cite><em><span>2026-3-${pick(10, 28)}</span></em></td><td class="num"><a href="thread-${i}-1-1.html" class="xi2">${pick(0, 99)}</a><em>${pick(100, 999)}</em></td></tr></tbody>`,
    )}</table>
      <div class="pg"><strong>1</strong><a href="forum-2-2.html">2</a><a href="forum-2-9.html" class="last">... 9</a><a href="forum-2-2.html" class="nxt">下一页</a></div>`),
    'forum-2-2.html',
    { title: '.xst', url: href('.xst'), author: 'cite' },
  ],
  'forum: rows of nameless cells, and a picture for the next page': () => [
    '.forumline tr:has(.topictitle)',
    page(`<table width="100%"><tr><td class="bodyline"><table class="forumline"><tr><th colspan=2 class="thCornerL">Topics<th class="thTop">Replies<th class="thTop">Author<th class="thTop">Views<th class="thCornerR">Last Post
      ${times(25, (i) => `<tr><td class="row1"><img src="/folder.gif"><td class="row1"><span class="topictitle">${i < 3 ? '<b>Sticky:</b> ' : ''}<a href="viewtopic.php?t=${i}" class="topictitle">${words(2, 7)}</a></span><span class="gensmall"><br>${sometimes(6, i, `[ Goto page: ${link('1')}, ${link('2')} ]`)}</span><td class="row2"><span class="postdetails">${pick(0, 50)}</span><td class="row3"><span class="name"><a href="profile.php?u=${pick(1, 99)}">${user()}</a></span><td class="row2"><span class="postdetails">${pick(50, 5000)}</span><td class="row3Right"><span class="postdetails">${day()} ${clock()}<br><a href="profile.php?u=${pick(1, 99)}">${user()}</a></span>`)}
      <tr><td class="catBottom" colspan=6>Display topics from previous: <select><option>All</select></table><table><tr><td><span class="nav"><a href="viewforum.php?f=2&start=25"><img src="/right.gif" alt="Next"></a></span></table></table>`),
    'viewforum.php?f=2&start=25',
    { title: 'a.topictitle', url: href('a.topictitle'), replies: int('td:nth-child(3)'), author: '.name' },
  ],
  'forum: a page in the middle, between links to other threads': () => [
    '.post',
    page(`<div class="thread-nav"><a href="/t/6">« Previous Thread</a> | <a class="next" rel="next" href="/t/8">Next Thread »</a></div><ul class="pagination"><li><a href="/t/7?page=2">‹</a><li><a href="/t/7?page=2">2</a><li class="active"><a href="/t/7?page=3">3</a><li><a href="/t/7?page=4">4</a><li><a href="/t/7?page=4"><i class="fa fa-angle-right"></i></a></ul>
      ${times(8, (i) => `<div class="post ${i % 2 ? 'odd' : 'even'}" id="p${i}"><aside class="post-sidebar"><h3><a href="/user/${pick(1, 999)}">${user()}</a></h3><ul><li>Posts: ${pick(1, 900)}<li>Location: ${words(1)}</ul></aside><div class="post-main"><header>Posted ${day()}</header><div class="post-text">${prose(i, '<p>')}</div><footer><a href="/quote/${i}">Quote</a></footer></div></div>`)}`),
    '/t/7?page=4',
    { author: 'h3 a', posts: { ...int('li'), pattern: '\\d+' }, description: '.post-text' },
  ],
  'shop: prices for screen readers, and stars in a label': () => [
    '[data-component-type]',
    page(
      `<div class="s-refinements">${facets('a-section')}</div><div class="s-main-slot">${times(18, (i) => {
        const cost = price();
        return `${sometimes(7, i, `<div class="s-result-item s-widget"><h2>${words(3)}</h2>${links(6)}</div>`)}<div data-asin="B0${i}" data-component-type="s-search-result" class="sg-col-4-of-12 s-result-item"><div class="sg-col-inner"><div class="a-section"><a class="a-link-normal" href="/dp/${i}"><img class="s-image" src="/i/${i}.jpg"></a></div><div class="a-section a-spacing-small">${sometimes(5, i, '<div class="a-row"><span class="a-color-secondary">Sponsored</span></div>')}
        <h2 class="a-size-mini"><a class="a-link-normal a-text-normal" href="/dp/${i}"><span class="a-size-base-plus a-color-base">${words(8, 30)}</span></a></h2>${i % 6 ? `<div class="a-row a-size-small"><i class="a-icon a-icon-star"><span class="a-icon-alt">${pick(3, 4)}.${pick(0, 9)} out of 5 stars</span></i><a href="/dp/${i}#reviews"><span class="a-size-base s-underline-text">${pick(1, 900)}</span></a></div>` : ''}
        <div class="a-row a-size-base"><a class="a-link-normal" href="/dp/${i}"><span class="a-price"><span class="a-offscreen">$${cost}</span><span aria-hidden="true"><span class="a-price-symbol">$</span><span class="a-price-whole">${cost.split('.')[0]}<span class="a-price-decimal">.</span></span><span class="a-price-fraction">${cost.split('.')[1]}</span></span></span>${sometimes(3, i, `<span class="a-price a-text-price"><span class="a-offscreen">$${price()}</span></span>`)}</a></div></div></div></div>`;
      })}</div><span class="s-pagination-strip"><a class="s-pagination-item s-pagination-next" aria-label="Go to next page, page 2" href="/s?page=2">Next</a></span>`,
    ),
    '/s?page=2',
    {
      title: 'h2',
      url: href('h2 a'),
      price: number('.a-offscreen'),
      rating: { ...number('.a-icon-alt'), pattern: '^[\\d.]+' },
    },
  ],
  'shop: offers with ranges of prices and a mark before the title': () => [
    '.s-item',
    page(`<div class="srp-rail__left">${facets('x-refine')}</div><ul class="srp-results">${times(
      24,
      (
        i,
      ) => `<li class="s-item" id="item${i}f3a"><div class="s-item__wrapper clearfix"><div class="s-item__image"><a tabindex="-1" href="/itm/${i}"><img src="/i/${i}.webp"></a></div><div class="s-item__info"><a class="s-item__link" href="/itm/${i}"><div class="s-item__title">${sometimes(5, i, '<span class="LIGHT_HIGHLIGHT">New Listing</span>')}<span role="heading">${words(5, 12)}</span></div><span class="clipped">Opens in a new window or tab</span></a>
      <div class="s-item__subtitle"><span class="SECONDARY_INFO">${i % 3 ? 'Pre-Owned' : 'Brand New'}</span></div><div class="s-item__details"><div class="s-item__detail"><span class="s-item__price">$${price()}${sometimes(8, i, `<span class="DEFAULT"> to </span>$450.00`)}</span></div><div class="s-item__detail"><span class="s-item__shipping">${i % 2 ? `+$${price()} shipping` : 'Free shipping'}</span></div></div></div></div></li>`,
    )}</ul>
      <nav class="pagination"><a class="pagination__next icon-link" aria-label="Go to next search page" href="/sch?_pgn=2"><svg></svg></a></nav>`),
    '/sch?_pgn=2',
    {
      title: '[role=heading]',
      url: href('.s-item__link'),
      price: { ...number('.s-item__price'), pattern: '\\$[\\d.]+' },
    },
  ],
  'shop: sale prices in other markup than plain ones': () => [
    '.product-item',
    page(`<div class="sidebar">${facets('filter-options')}</div><ol class="products list items">${times(
      12,
      (
        i,
      ) => `<li class="item product product-item"><div class="product-item-info"><a href="/p${i}.html" class="product photo"><img class="product-image-photo" src="data:image/gif;base64,R0lG" data-lazy="/m/${i}.jpg"></a><div class="product details"><strong class="product name product-item-name"><a class="product-item-link" href="/p${i}.html">${words(2, 4)}</a></strong>
      <div class="price-box">${i % 3 ? `<span class="price-container"><span class="price">$${price()}</span></span>` : `<span class="special-price"><span class="price-container"><span class="price-label">Special Price</span> <span class="price">$${price()}</span></span></span> <span class="old-price"><span class="price-container"><span class="price-label">Regular Price</span> <span class="price">$${price()}</span></span></span>`}</div><div class="actions"><button>Add to Cart</button><a href="#">Add to Wish List</a></div></div></div></li>`,
    )}</ol>
      <ul class="items pages-items"><li class="item pages-item-next"><a class="action next" href="?p=2" title="Next"><span class="label">Page</span> <span>Next</span></a></ul>`),
    '?p=2',
    { title: '.product-item-link', price: number('.price'), image: { select: 'img', attr: 'data-lazy', type: 'url' } },
  ],
  'shop: a title that only the link has whole, and stars in a title': () => [
    '.tile',
    page(`<div class="country-list">${times(120, (i) => `<div class="country"><a href="/l/${i}"><img src="/flag/${i}.png"><span class="country-name">${words(1, 2)}</span><span class="currency">${words(1).slice(0, 3).toUpperCase()} ${i % 2 ? '€' : '$'}</span></a></div>`)}</div><h1>${words(2)}</h1>
      <div class="grid">${times(9, (i) => {
        const name = words(7, 10);
        return `<div class="tile post-${i} product_cat-${words(1)}"><img src="/p/${i}.jpg"><h3><a href="/p/${i}" title="${name}">${name.slice(0, 20)}...</a></h3><div class="stars" title="Rated ${pick(1, 4)}.5 out of 5"></div><span class="amount">${pick(5, 90)},${pick(10, 99)} €</span></div>`;
      })}</div><a class="btn" href="/c/page/2/">Load more products</a>`),
    '/c/page/2/',
    {
      title: { select: 'h3 a', attr: 'title' },
      price: number('.amount'),
      rating: { ...number('.stars'), attr: 'title', pattern: '[\\d.]+' },
    },
  ],
  'shop: prices that share their line with former prices and taxes': () => [
    '.product-thumb',
    page(`<h2>${words(2)}</h2><div class="row">${times(4, () => `<div class="col-sm-3">${links(6)}</div>`)}</div><div id="ajax-filter-results" class="row">${times(
      6,
      (
        i,
      ) => `<div class="product-layout col-12"><div class="product-thumb"><a href="/p/${i}"><img src="/p/${i}.jpg"></a><h4><a href="/p/${i}">${words(2, 4)}</a></h4><p>${words(14, 18)}..</p>
      <p class="price">${i % 3 ? `$${price()}` : `<span class="price-new">$${price()}</span> <span class="price-old">$500.00</span>`} <span class="price-tax">Ex Tax: $${price()}</span></p></div></div>`,
    )}</div>
      <section>${times(6, () => `<div class="faq"><h3>${words(5, 9)}?</h3><p>${words(30, 60)}</p></div>`)}</section>`),
    undefined,
    { title: 'h4', url: href('a'), price: { ...number('.price'), pattern: '\\$[\\d.]+' } },
  ],
  'search: hashed classes, an address inside the link, and marked words': () => [
    '.g',
    page(`<div id="rso">${times(9, (i) => `${sometimes(4, i, `<div class="MjjYud"><div class="Wt5Tfe"><span>People also ask</span>${times(4, () => `<div class="wQiwMc"><span>${words(5, 8)}?</span></div>`)}</div></div>`)}<div class="MjjYud"><div class="g Ww4FFb"><div class="yuRUbf"><a href="https://s${i}.test/a"><h3 class="LC20lb">${words(4, 8)}</h3><div class="notranslate"><span class="VuuXrf">${words(1)}</span><cite class="qLRx3b">https://s${i}.test<span> › ${words(1)}</span></cite></div></a></div><div class="VwiC3b">${sometimes(3, i, `<span class="LEwnzc">${day()} — </span>`)}<span>${words(6, 12)} <em>keel</em> ${words(9, 14)}</span></div></div></div>`)}</div>
      <table role="presentation"><tr><td>1<td><a href="/search?start=10">2</a><td><a id="pnnext" href="/search?start=10"><span>Next</span></a></table>`),
    '/search?start=10',
    { title: 'h3', url: href('a'), description: '.VwiC3b > span:last-child' },
  ],
};
