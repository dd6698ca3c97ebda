/** Made by scripts/build-studio.js. */
declare module '#studio' {
  export const files: Record<string, { text: string; hash: string }>;
}
