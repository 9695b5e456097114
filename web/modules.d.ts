declare module "*.css";
declare module "*.wasm" {
  const url: string;
  export default url;
}
declare module "*.woff2" {
  const url: string;
  export default url;
}
declare module "*.txt" {
  const url: string;
  export default url;
}
