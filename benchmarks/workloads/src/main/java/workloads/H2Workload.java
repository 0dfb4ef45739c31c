package workloads;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.SplittableRandom;

/**
 * Order entry on an in-memory H2 database. Customers stay for the whole run, the orders table
 * grows and shrinks in waves, and statements, results and old B-tree pages die young.
 */
final class H2Workload implements Workload {
    private static final int CUSTOMERS = 20_000;
    private static final int ORDERS_PER_STEP = 500;
    private static final int ORDERS_PER_TRANSACTION = 10;
    private static final int MIN_ORDERS = 10_000;
    private static final int MAX_ORDERS = 40_000;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Words words = new Words(5_000);
    private final Connection connection = DriverManager.getConnection("jdbc:h2:mem:shop");
    private final PreparedStatement insertOrder;
    private final PreparedStatement chargeCustomer;
    private final PreparedStatement customerOrders;
    private final PreparedStatement deleteOrders;
    private int oldestOrder;
    private int nextOrder;
    private boolean shrinking;

    H2Workload() throws SQLException {
        try (Statement ddl = connection.createStatement()) {
            ddl.execute("create table customer(id int primary key, name varchar, address varchar, balance bigint)");
            ddl.execute("create table orders(id int primary key, customer int, amount int, note varchar)");
            ddl.execute("create index orders_by_customer on orders(customer)");
        }
        connection.setAutoCommit(false);
        loadCustomers();
        insertOrder = connection.prepareStatement("insert into orders values(?, ?, ?, ?)");
        chargeCustomer = connection.prepareStatement("update customer set balance = balance + ? where id = ?");
        customerOrders = connection.prepareStatement("select o.amount, c.balance, o.note from customer c"
                + " join orders o on o.customer = c.id where c.id = ? order by o.id desc limit 5");
        deleteOrders = connection.prepareStatement("delete from orders where id < ?");
    }

    @Override
    public int steps() {
        return 600;
    }

    @Override
    public long step(int index) throws SQLException {
        long digest = 0;
        for (int i = 1; i <= ORDERS_PER_STEP; i++) {
            int customer = random.nextInt(CUSTOMERS);
            placeOrder(customer);
            if (i % ORDERS_PER_TRANSACTION == 0) {
                digest = digest * 31 + recentOrders(customer);
                connection.commit();
            }
        }
        int rows = nextOrder - oldestOrder;
        shrinking = shrinking ? rows > MIN_ORDERS : rows >= MAX_ORDERS;
        return shrinking ? digest + archiveOrders() : digest;
    }

    private void loadCustomers() throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("insert into customer values(?, ?, ?, 0)")) {
            for (int id = 0; id < CUSTOMERS; id++) {
                insert.setInt(1, id);
                insert.setString(2, words.sentence(random, 2));
                insert.setString(3, words.sentence(random, 60));
                insert.executeUpdate();
                if (id % 100 == 0) {
                    connection.commit();
                }
            }
        }
        connection.commit();
    }

    private void placeOrder(int customer) throws SQLException {
        int amount = 1 + random.nextInt(50_000);
        insertOrder.setInt(1, nextOrder++);
        insertOrder.setInt(2, customer);
        insertOrder.setInt(3, amount);
        insertOrder.setString(4, words.sentence(random, 10 + random.nextInt(120)));
        insertOrder.executeUpdate();
        chargeCustomer.setInt(1, amount);
        chargeCustomer.setInt(2, customer);
        chargeCustomer.executeUpdate();
    }

    private long recentOrders(int customer) throws SQLException {
        customerOrders.setInt(1, customer);
        long digest = 0;
        try (ResultSet rows = customerOrders.executeQuery()) {
            while (rows.next()) {
                digest = digest * 31
                        + rows.getInt(1)
                        + rows.getLong(2)
                        + rows.getString(3).length();
            }
        }
        return digest;
    }

    private int archiveOrders() throws SQLException {
        oldestOrder += 3 * ORDERS_PER_STEP;
        deleteOrders.setInt(1, oldestOrder);
        int deleted = deleteOrders.executeUpdate();
        connection.commit();
        return deleted;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
