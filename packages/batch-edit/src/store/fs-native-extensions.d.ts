declare module "fs-native-extensions" {
  export function swapSync(from: string, to: string): void;
  const library: { swapSync: typeof swapSync };
  export default library;
}
