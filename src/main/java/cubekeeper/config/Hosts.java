package cubekeeper.config;

import org.apache.hc.core5.net.InetAddressUtils;

public final class Hosts {
    private Hosts() {}

    /** By its spelling alone, since what a name resolves to can change. */
    public static boolean isLoopback(String host) {
        return host.equalsIgnoreCase("localhost")
                || host.equals("[::1]")
                || host.equals("::1")
                || (InetAddressUtils.isIPv4(host) && host.startsWith("127."));
    }
}
