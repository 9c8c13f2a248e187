import { serveSite } from '../../scripts/site.mjs';

/** Serves the built site for the whole run, from a sub-path, as a static host would. */
export default async function serve(): Promise<() => Promise<void>> {
  const { address, close } = await serveSite('/course/selenite/');
  process.env.SELENITE_TEST_SITE = address;
  return close;
}
