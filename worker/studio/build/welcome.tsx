import type { VNode } from 'preact';
import { Icon, type IconName } from '../parts/icon.js';
import { AddressBar } from './address-bar.js';

const STEPS: [IconName, string, string][] = [
  ['pointer', 'Point at what you want', 'Start from the suggested fields, or click on the page to choose your own.'],
  ['table', 'Choose the pages', 'One page, the whole list, part of the sitemap, or wherever the links lead.'],
  ['download', 'Get the table', 'Download CSV or JSON now, or have it made on a schedule and sent to you.'],
];

export function Welcome(): VNode {
  return (
    <main class="welcome">
      <h1>Turn a website into a table</h1>
      <p>Enter the address of a page with products, posts, results or any other list.</p>
      <AddressBar />
      <ol>
        {STEPS.map(([icon, title, text]) => (
          <li key={title}>
            <Icon name={icon} />
            <h2>{title}</h2>
            <p>{text}</p>
          </li>
        ))}
      </ol>
    </main>
  );
}
