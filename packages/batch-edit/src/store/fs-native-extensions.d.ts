declare module "fs-native-extensions" {
  const library: { swapSync(from: string, to: string): void };
  export = library;
}
