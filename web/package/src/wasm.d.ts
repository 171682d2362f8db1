/** The bundler turns the compressed module into its bytes, in base 64. */
declare module "*.wasm.lzma" {
  const base64: string;
  export default base64;
}
