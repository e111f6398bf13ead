/** What JSX is compiled to. The build imports it into every file that needs it. */
export { Fragment, h } from "preact";
