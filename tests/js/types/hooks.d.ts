// The hooks that the module calls for other packages. docs/macros.md describes them.
export {};

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "epbridge.preApplyAction": (intent: Wire.Submit["intent"], user: User.Implementation) => boolean | void;
      "epbridge.applyAction": (result: object, message: ChatMessage.Implementation) => void;
    }
  }
}
