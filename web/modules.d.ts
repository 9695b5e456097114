declare module "*.css";
declare module "*.wasm" {
  const url: string;
  export default url;
}
declare module "*.md" {
  const text: string;
  export default text;
}
