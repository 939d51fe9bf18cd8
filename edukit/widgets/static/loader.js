// anywidget makes a module of its script for each widget, and a browser never frees a module. So
// this is the script, and it loads the real one once for the whole page.
async function load(model) {
  const [script, loaded] = [model.get("script"), (globalThis.edukitScripts ??= new Map())];
  if (!loaded.has(script)) {
    loaded.set(script, import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
  }
  return loaded.get(script);
}

export default {
  initialize: async (context) => (await load(context.model)).initialize(context),
  render: async (context) => (await load(context.model)).render(context),
};
