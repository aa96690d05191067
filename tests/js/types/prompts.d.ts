// The setting in which a browser keeps what its user has seen of each card.
export {};

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "epbridge.prompts": Record<string, Record<string, { revision: number; results: string; dismissed?: string[] }>>;
  }
}
