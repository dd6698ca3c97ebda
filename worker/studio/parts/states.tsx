import type { ComponentChildren, VNode } from 'preact';
import { Icon, type IconName } from './icon.js';

/** Fills a space that has nothing to show yet. */
export function Empty(props: { icon: IconName; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="state">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Loading({ text }: { text: string }): VNode {
  return (
    <div class="state" role="status">
      <span class="spinner" />
      <p>{text}</p>
    </div>
  );
}

/** Fills a space whose content could not be had. The children are ways out. */
export function Failure(props: { title: string; text: string; children?: ComponentChildren }): VNode {
  return (
    <div class="state failure" role="alert">
      <Icon name="alert" />
      <h2>{props.title}</h2>
      <p>{props.text}</p>
      <div class="row">{props.children}</div>
    </div>
  );
}

/** A line about something that went wrong, if anything has. */
export function Problem({ text }: { text: string | undefined }): VNode | null {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      <Icon name="alert" />
      <span>{text}</span>
    </p>
  );
}
