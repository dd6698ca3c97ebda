// Pages in the manner of common forum, shop and search software. Each is [its true records, its markup, its next page].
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

export const LAYOUTS = {
  'topics in definition lists with alternating classes': () => [
    'li.row',
    page(`<div class="headerbar">${links(6)}</div><div id="page-body"><h2>${link()}</h2>
      <div class="pagination"><ul><li class="active"><span>1</span></li><li><a href="?start=25">2</a></li><li class="arrow next"><a href="?start=25" rel="next"><span>Next</span></a></li></ul></div>
      ${[2, 22]
        .map(
          (
            count,
          ) => `<div class="forumbg"><div class="inner"><ul class="topiclist"><li class="header"><dl><dt>Topics</dt><dd class="posts">Replies</dd><dd class="views">Views</dd></dl></li></ul>
      <ul class="topiclist topics">${times(
        count,
        (
          i,
        ) => `<li class="row bg${(i % 2) + 1}"><dl class="row-item"><dt><div class="list-inner"><a href="viewtopic.php?t=${count}${i}" class="topictitle">${words(3, 8)}</a><br>
      ${sometimes(5, i, `<div class="pagination"><ul>${times(3, (n) => `<li><a href="viewtopic.php?t=${i}&start=${n}0">${n}</a></li>`)}</ul></div>`)}
      <div class="topic-poster">by <a href="/u/${pick(1, 999)}" class="username">${user()}</a> » <time datetime="2026-03-${pick(10, 28)}T10:00:00+00:00">${day()}</time></div></div></dt>
      <dd class="posts">${pick(0, 90)} <dfn>Replies</dfn></dd><dd class="views">${pick(9, 900)} <dfn>Views</dfn></dd></dl></li>`,
      )}</ul></div></div>`,
        )
        .join('')}</div>${columns('bottom')}`),
    '?start=25',
  ],
  'topics in a layout table with a heading row': () => [
    'tr:has(> [id^=td_threadtitle])',
    page(`<table><tr>${times(7, () => `<td class="vbmenu_control">${link()}</td>`)}</tr></table><table><tr><td valign="top">${links(30)}</td><td>
      <div class="pagenav"><table><tr><td>Page 1 of 9</td><td class="alt2"><strong>1</strong></td><td class="alt1"><a href="f?page=2">2</a></td><td class="alt1"><a href="f?page=2" title="Next Page - Results 21 to 40">&gt;</a></td><td class="alt1"><a href="f?page=9">Last »</a></td></tr></table></div>
      <table class="tborder" id="threadslist"><tbody><tr><td class="thead"></td><td class="thead">${link('Thread')}</td><td class="thead">${link('Last Post')}</td><td class="thead">${link('Replies')}</td></tr></tbody>
      <tbody id="threadbits_forum_2">${times(
        20,
        (
          i,
        ) => `${i === 3 ? '<tr><td class="thead" colspan="4">Normal threads</td></tr>' : ''}<tr><td class="alt1"><img src="/new.gif"></td><td class="alt1" id="td_threadtitle_${i}"><div>${sometimes(7, i, 'Poll: ')}<a href="t?t=${i}" id="thread_title_${i}">${words(3, 8)}</a></div><div class="smallfont"><span>${user()}</span></div></td>
      <td class="alt2"><div class="smallfont">${day()} <span class="time">${clock()}</span><br>by ${link(user())}</div></td><td class="alt1">${pick(0, 99)}</td></tr>`,
      )}</tbody></table></td></tr></table>`),
    'f?page=2',
  ],
  'posts that are each a table': () => [
    'table[id^=post]',
    page(`${links(9)}<div id="posts">${times(
      6,
      (
        i,
      ) => `<div align="center"><div class="page"><div id="edit${i}"><table id="post${i}" class="tborder"><tr><td class="thead">${day()}, ${clock()}</td><td class="thead">#<a href="p?p=${i}">${i}</a></td></tr>
      <tr><td class="alt2"><div><a class="bigusername" href="/u/${i}">${user()}</a></div><div class="smallfont">Member</div><div class="smallfont"><div>Join Date: Jan 20${pick(10, 25)}</div>${sometimes(2, i, `<div>Location: ${words(1)}</div>`)}<div>Posts: ${pick(1, 900)}</div></div></td>
      <td class="alt1"><div id="post_message_${i}">${prose(i)}</div>${sometimes(2, i, `<div>______<br>${words(9)}</div>`)}</td></tr></table></div></div></div>`,
    )}</div>
      <table class="tborder"><tr><td class="tcat" colspan="4">Similar Threads</td></tr>${times(5, () => `<tr><td class="alt1">${link(words(4, 8))}</td><td class="alt2">${user()}</td><td class="alt1">${words(2)}</td><td class="alt2">${day()}</td></tr>`)}</table>`),
  ],
  'posts as articles, with details of each author': () => [
    'article.message',
    page(`<nav>${links(8)}</nav><div class="p-body-main p-body-main--withSidebar"><div class="p-body-content"><h1>${words(5)}</h1>${times(
      4,
      (
        i,
      ) => `<article class="message message--post js-post" id="js-post-${i}"><div class="message-inner"><div class="message-cell message-cell--user"><img src="/av/${i}.jpg"><h4 class="message-name"><a class="username" href="/m/${i}">${user()}</a></h4>
      <div class="message-userExtras"><dl class="pairs"><dt>Joined</dt><dd>${day()}</dd></dl><dl class="pairs"><dt>Messages</dt><dd>${pick(1, 900)}</dd></dl></div></div>
      <div class="message-cell message-cell--main"><header><a href="/p/${i}"><time datetime="2026-03-1${i}T10:00:00Z">${day()}</time></a></header><article class="message-body"><div class="bbWrapper">${prose(i)}</div></article></div></div></article>`,
    )}
      <a class="pageNav-jump pageNav-jump--next" href="/t/1/page-2">Next</a></div><div class="p-body-sidebar">${teasers('block', 10)}</div></div><footer>${links(6)}</footer>`),
    '/t/1/page-2',
  ],
  'stories that take two rows and a spacer': () => [
    'tr.athing',
    page(`<center><table id="main"><tr><td><table><tr><td>${times(7, () => link())}</td></tr></table></td></tr><tr><td><table>${times(
      30,
      (
        i,
      ) => `<tr class="athing" id="${4000 + i}"><td class="title"><span class="rank">${i}.</span></td><td class="title"><span class="titleline"><a href="https://s${i}.test/">${words(4, 9)}</a> <span class="sitebit">(<a href="from?site=${i}">s${i}.test</a>)</span></span></td></tr>
      <tr><td></td><td class="subtext"><span class="subline"><span class="score">${pick(2, 900)} points</span> by <a class="hnuser" href="user?id=${i}">${user()}</a> <span class="age"><a href="item?id=${i}">${pick(2, 20)} hours ago</a></span> | <a href="hide?id=${i}">hide</a> | <a href="item?id=${i}">${pick(2, 300)} comments</a></span></td></tr><tr class="spacer"></tr>`,
    )}
      <tr><td></td><td class="title"><a href="?p=2" class="morelink">More</a></td></tr></table></td></tr></table></center>`),
    '?p=2',
  ],
  'boards in categories': () => [
    'tr.windowbg, tr.windowbg2',
    page(
      `${links(7)}${times(4, (c) => `<div class="tborder"><div class="catbg">${link()}</div><table>${times(2 + c, (i) => `<tr class="windowbg${i % 2 ? '' : '2'}"><td><img src="/on.gif"></td><td><b>${link(words(2, 3))}</b><br>${words(6, 14)}</td><td>${pick(9, 900)} Posts<br>${pick(2, 90)} Topics</td><td>Last post by ${link(user())} in ${link(words(3))} on ${day()}</td></tr>`)}</table></div>`)}<div>Online: ${times(60, () => link(user()))}</div>`,
    ),
  ],
  'replies nested in replies': () => {
    let id = 0;
    const thread = (depth) =>
      times(
        depth ? pick(0, 2) : 5,
        () =>
          `<li class="comment depth-${depth}"><div class="comment-body"><div class="comment-author"><cite>${user()}</cite></div><a class="comment-date" href="#c${++id}">${day()}</a><div class="comment-content">${prose(id, '<p>')}</div></div>${depth < 2 ? `<ol class="children">${thread(depth + 1)}</ol>` : ''}</li>`,
      );
    return [
      '.comment-body',
      page(
        `<h1>${words(5)}</h1><div class="entry">${times(6, () => `<p>${words(30, 60)}</p>`)}</div><ol class="commentlist">${thread(0)}</ol><div id="secondary">${links(40)}</div>`,
      ),
    ];
  },
  'products beside filters and under a large menu': () => [
    'li.product',
    page(`${megaMenu('top')}<div class="wrap">${facets('left')}<ul class="products">${times(
      12,
      (
        i,
      ) => `<li class="product type-product post-${i} ${i % 4 === 1 ? 'first' : ''} ${sometimes(3, i, 'sale')}"><a href="/p/${i}" class="product__link">${sometimes(3, i, '<span class="onsale">Sale!</span>')}<img src="data:," data-src="/i/${i}.jpg"><h2 class="loop-product__title">${words(2, 4)}</h2>
      <span class="price">${i % 3 ? '' : `<del><span class="amount"><bdi><span class="symbol">$</span>${price()}</bdi></span></del> <ins>`}<span class="amount"><bdi><span class="symbol">$</span>${price()}</bdi></span>${i % 3 ? '' : '</ins>'}</span></a><a href="?add=${i}" class="button">Add to cart</a></li>`,
    )}</ul>
      <ul class="page-numbers"><li><span class="page-numbers current">1</span></li><li><a class="page-numbers" href="/page/2/">2</a></li><li><a class="next page-numbers" href="/page/2/">→</a></li></ul></div>${columns('bottom')}`),
    '/page/2/',
  ],
  'products in the rows of a grid': () => [
    '.thumbnail',
    page(`${megaMenu('navbar')}<div class="container"><div class="row"><div class="col-md-3">${teasers('box', 5)}</div><div class="col-md-9">${times(4, (r) => `<div class="row">${times(3, (i) => `<div class="col-md-4"><div class="thumbnail"><img src="/i/${r}${i}.jpg"><div class="caption"><h4 class="pull-right">${price().replace('.', ',')} €</h4><h4>${link(words(2, 4))}</h4><p>${words(8, 14)}</p></div></div></div>`)}</div>`)}
      <div class="pages"><b>1</b> <a href="?n=2">2</a> <a href="?n=3">3</a></div></div></div></div>`),
    '?n=2',
  ],
  'products with utility classes only': () => [
    '.grid-cols-4 > div',
    page(
      `<div class="flex items-center">${times(9, () => `<div class="flex px-2">${link()}</div>`)}</div><div class="flex">${facets('w-64')}<div class="grid grid-cols-4 gap-4">${times(16, (i) => `<div class="group relative flex"><div class="aspect-square"><img class="h-full" src="/i/${i}.jpg"></div><div class="mt-4 flex"><div><h3 class="text-sm"><a href="/p/${i}"><span class="absolute"></span>${words(2, 4)}</a></h3><p class="mt-1 text-sm">${words(1)}</p></div><p class="text-sm font-medium">$${price()}</p></div></div>`)}</div></div>${columns('grid')}`,
    ),
  ],
  'products in the cells of a table': () => [
    'td[width="33%"]',
    page(
      `<table><tr><td class="infoBox">${times(25, () => `${link()}<br>`)}</td><td><table>${times(4, (r) => `<tr>${times(3, (i) => `<td width="33%" class="smallText"><a href="p?id=${r}${i}"><img src="/i/${r}${i}.gif"></a><br><a href="p?id=${r}${i}">${words(2, 4)}</a><br>$${price()}</td>`)}</tr>`)}</table><a href="?page=2" title=" Next Page ">[Next&nbsp;&gt;&gt;]</a></td></tr></table>`,
    ),
    '?page=2',
  ],
  'results with generated classes, among other boxes': () => [
    '.kX9fQ2',
    page(
      `<div class="a8Rt3z">${times(8, () => link())}</div><div id="results">${times(
        10,
        (
          i,
        ) => `<div class="Mj7YuD"><div class="kX9fQ2"><div class="yu3RbF"><a href="https://r${i}.test/"><h3 class="LC20lb">${words(4, 8)}</h3><cite>r${i}.test</cite></a></div><div class="Vw1C3b"><span>${words(5, 12)} <em>keel</em> ${words(9, 15)}</span></div></div></div>
      ${i === 2 ? `<div class="Mj7YuD"><h2>People also ask</h2>${times(4, () => `<div class="q7Tr2x"><span>${words(6)}?</span></div>`)}</div>` : ''}`,
      )}</div><a id="pnnext" href="/search?start=10"><span>Next</span></a>`,
    ),
    '/search?start=10',
  ],
  'results as terms and definitions': () => [
    'dt',
    page(
      `${links(12)}<dl>${times(10, (i) => `<dt><a href="/doc/${i}">${words(3, 7)}</a></dt><dd>${words(15, 30)}</dd><dd class="meta">${day()}</dd>`)}</dl>${columns('end')}`,
    ),
  ],
  'results as headings and paragraphs with no box': () => [
    'h3',
    page(
      `${links(25)}<div id="content"><h1>Results</h1>${times(8, (i) => `<h3><a href="/doc/${i}">${words(3, 7)}</a></h3><p>${words(15, 30)}</p>`)}</div>`,
    ),
  ],
  'a table of data': () => [
    'tbody > tr',
    page(
      `${megaMenu('top')}<table><thead><tr><th>Port</th><th>Berths</th><th>Fee per night</th><th>Opened</th></tr></thead><tbody>${times(15, (i) => `<tr class="${i % 2 ? 'odd' : 'even'}"><td>${words(2)}</td><td>${pick(1, 9)},${pick(100, 999)}</td><td>${i === 4 ? 'n/a' : `£${price()}`}</td><td>${day()}</td></tr>`)}</tbody></table>`,
    ),
  ],
};
