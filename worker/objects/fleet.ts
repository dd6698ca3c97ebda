/** A fetcher that is waiting for work hears from its crawl at least this often, and then calls again. */
const HEARTBEAT_MS = 3000;
/** A fetcher that has been silent, or on its way, for this long is taken for lost. */
const SILENCE_MS = 45_000;

export interface Member {
  readonly number: number;
  /** False from when it is woken until it connects. */
  readonly connected: boolean;
  /** Whether it asked for more leases than it got. */
  hasRoom: boolean;
  heardAt: number;
  /** When each of its leases may start, by id. */
  readonly starts: Map<number, number>;
  /** Ends its wait for work. */
  rouse?: () => void;
}

/** The fetchers of one crawl: which are at work, which to tell of new work, and how many more to wake. */
export class Fleet {
  readonly #members = new Map<number, Member>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  get working(): number {
    return [...this.#members.values()].filter((member) => member.connected).length;
  }

  get isEmpty(): boolean {
    return this.#members.size === 0;
  }

  has(member: Member): boolean {
    return this.#members.get(member.number) === member;
  }

  /** Enters a fetcher that has connected or, without `connected`, one that is about to. */
  enter(number: number, connected: boolean): Member {
    const member = { number, connected, hasRoom: true, heardAt: Date.now(), starts: new Map() };
    this.#members.get(number)?.rouse?.();
    this.#members.set(number, member);
    return member;
  }

  remove(member: Member): void {
    if (this.has(member)) this.#members.delete(member.number);
    member.rouse?.();
  }

  disband(): void {
    for (const member of this.#members.values()) this.remove(member);
    clearTimeout(this.#timer);
  }

  rouseAll(): void {
    for (const member of this.#members.values()) member.rouse?.();
  }

  silent(): Member[] {
    return [...this.#members.values()].filter((member) => Date.now() - member.heardAt > SILENCE_MS);
  }

  /** Resolves when there may be work for `member`, or else at the next heartbeat. */
  wait(member: Member): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => member.rouse?.(), HEARTBEAT_MS);
      member.rouse = () => {
        member.rouse = undefined;
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** Tells one fetcher of work that is ready at `readyAt`. The lowest number gets it, so that the others can leave. */
  offer(readyAt: number): void {
    clearTimeout(this.#timer);
    const wait = readyAt - Date.now();
    if (wait > HEARTBEAT_MS) return;
    if (wait > 0) {
      this.#timer = setTimeout(() => this.offer(0), wait);
      return;
    }
    const free = [...this.#members.values()].filter((member) => member.hasRoom && member.rouse);
    free.sort((a, b) => a.number - b.number)[0]?.rouse?.();
  }

  /** The fetchers to wake for work that is ready: none while one has room, and otherwise enough to double the fleet. */
  vacancies(max: number): number[] {
    if ([...this.#members.values()].some((member) => member.hasRoom)) return [];
    const numbers = Array.from({ length: max }, (_, number) => number);
    return numbers.filter((number) => !this.#members.has(number)).slice(0, Math.max(1, this.#members.size));
  }
}
