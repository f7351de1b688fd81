// Swagger UI, fitted into this site's page and mended where a screen reader or a keyboard would stumble.
import { addressOf } from "../shared/addresses.js";
import { byId } from "../shared/dom.js";

/** @type {(options: object) => void} */
const swaggerUI = Reflect.get(window, "SwaggerUIBundle");
const PARTS = ["SvgAssets", "errors", "InfoContainer", "AuthorizeBtnContainer", "operations"];

/**
 * The stock layout brings a second `main` element.
 * @param {any} system
 */
function layoutPlugin({ React }) {
  /** @param {any} props */
  const PageLayout = ({ getComponent, specSelectors }) =>
    specSelectors.loadingStatus() === "success"
      ? React.createElement(
          "div",
          { className: "swagger-ui" },
          ...PARTS.map((part) => React.createElement(getComponent(part, true))),
        )
      : null;
  return { components: { PageLayout } };
}

const explorer = byId("explorer");
new MutationObserver(() => {
  for (const block of explorer.querySelectorAll("pre:not([tabindex])")) block.setAttribute("tabindex", "0");
  for (const field of explorer.querySelectorAll(":is(select, textarea, input[type=file]):not([aria-label])")) {
    const parameter = field.closest("[data-param-name]")?.getAttribute("data-param-name");
    field.ariaLabel = parameter ?? (field instanceof HTMLSelectElement ? "Example" : "Request body");
  }
}).observe(explorer, { childList: true, subtree: true });

swaggerUI({
  url: addressOf("/openapi.json"),
  domNode: explorer,
  plugins: [layoutPlugin],
  layout: "PageLayout",
  // With every route drawn, each click takes seconds on a slow machine.
  docExpansion: "none",
  syntaxHighlight: false,
  // What is tried here must act on its token alone, and never as the player whose cookie this browser holds.
  requestInterceptor: (/** @type {object} */ request) => Object.assign(request, { credentials: "omit" }),
});
