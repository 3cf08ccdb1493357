/** Importing one of these gives its address. */
export const ASSET = /\.(a?png|jpe?g|gif|svg|ico|webp|avif|bmp|mp[34]|webm|ogg|wav|m4a|woff2?|eot|[ot]tf|pdf|txt)$/i;
export const STYLE = /\.(css|less|s[ac]ss|styl|pcss)$/i;
